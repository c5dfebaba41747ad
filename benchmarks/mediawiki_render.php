<?php
// Renders each JSON line of standard input, which has a title and wikitext, as a JSON line of HTML.

require_once '/usr/share/mediawiki/maintenance/Maintenance.php';

class RenderPages extends Maintenance {
	public function execute() {
		$parser = MediaWiki\MediaWikiServices::getInstance()->getParser();
		while ( $line = fgets( STDIN ) ) {
			$page = json_decode( $line, true );
			$title = Title::newFromText( $page['title'] );
			$output = $parser->parse( $page['wikitext'], $title, ParserOptions::newFromAnon() );
			$html = $output->getText( [ 'allowTOC' => false, 'enableSectionEditLinks' => false ] );
			echo json_encode( [ 'title' => $page['title'], 'html' => $html ], JSON_INVALID_UTF8_SUBSTITUTE ), "\n";
		}
	}
}

$maintClass = RenderPages::class;
require_once RUN_MAINTENANCE_IF_MAIN;
