<?php
// The settings of the wikis that mediawiki.py serves.

$folder = getenv( 'WIKIS_FOLDER' );
$lang = getenv( 'WIKI_LANG' ) ?: explode( '/', $_SERVER['REQUEST_URI'] )[1];
if ( $_GET ) {
	file_put_contents( "$folder/requests.jsonl", json_encode( $_GET ) . "\n", FILE_APPEND );
}

$wgSitename = 'Wikipedia';
$wgServer = getenv( 'WIKIS_ROOT' );
$wgScriptPath = "/$lang";
$wgLanguageCode = $lang;
$wgDBtype = 'sqlite';
$wgDBname = "{$lang}wiki";
$wgSQLiteDataDir = $folder;
$wgCacheDirectory = "$folder/cache";
$wgUploadDirectory = "$folder/images";
$wgLocalisationCacheConf['store'] = 'array';
$wgMainCacheType = $wgParserCacheType = $wgMessageCacheType = CACHE_NONE;
$wgObjectCaches[CACHE_DB] = [ 'class' => HashBagOStuff::class ];
$wgJobTypeConf['default'] = [ 'class' => JobQueueMemory::class ];
$wgJobRunRate = 0;
$wgSecretKey = 'for tests';
$wgRateLimits = [];
$wgGroupPermissions['*']['noratelimit'] = true;
$wgDisableSearchUpdate = true;
$wgShowExceptionDetails = true;

wfLoadExtensions( [ 'ParserFunctions', 'Cite', 'Scribunto' ] );
$wgScribuntoDefaultEngine = 'luasandbox';

$items = json_decode( file_get_contents( "$folder/items.json" ), true );
$wgInterwikiCache = [ '__sites:' . $wgDBname => 'wiki' ];
foreach ( array_merge( ...array_values( $items ) ) as $other => $_ ) {
	$wgInterwikiCache["__global:$other"] = "1 $wgServer/$other/\$1";
}
$wgLocalInterwikis = [ $lang ];

// What Wikibase adds to a page.
$wgHooks['ContentAlterParserOutput'][] = static function ( $_, $page, $output ) use ( $items, $lang ) {
	foreach ( $items as $concept => $titles ) {
		if ( ( $titles[$lang] ?? null ) === $page->getPrefixedText() ) {
			$output->setPageProperty( 'wikibase_item', $concept );
			foreach ( array_diff_key( $titles, [ $lang => true ] ) as $other => $title ) {
				$output->addLanguageLink( "$other:$title" );
			}
		}
	}
};

// What Wikimedia's wikis have besides, for rendering their dumps.
if ( $wikimedia = json_decode( getenv( 'WIKIMEDIA' ) ?: 'null', true ) ) {
	wfLoadExtensions( [ 'Poem', 'ImageMap' ] );
	$wgMetaNamespace = $wikimedia['project'];
	$wgNamespaceAliases = $wikimedia['namespaces'];
	$wgArticlePath = '/wiki/$1';
	$wgMainCacheType = $wgMessageCacheType = 'hash';
	foreach ( $wikimedia['languages'] as $code ) {
		$wgInterwikiCache["__global:$code"] = "1 https://$code.wikipedia.org/wiki/\$1";
	}
	$wgExtraInterlanguageLinkPrefixes = $wikimedia['languages'];
	foreach ( $wikimedia['interwikis'] as $prefix ) {
		$wgInterwikiCache["__global:$prefix"] = "1 https://example.org/$prefix/\$1";
	}
	$wgHooks['ParserGetVariableValueTs'][] = static function ( $_, &$time ) use ( $wikimedia ) {
		$time = $wikimedia['today'];
	};
	$wgHooks['ParserFirstCallInit'][] = static function ( $parser ) use ( $wikimedia ) {
		foreach ( $wikimedia['tags'] as $tag ) {
			$parser->setHook( $tag, static fn () => "<span class=\"extension-$tag\"></span>" );
		}
	};
}
