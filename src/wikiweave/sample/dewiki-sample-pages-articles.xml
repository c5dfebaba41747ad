<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="de">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>dewiki</dbname>
    <base>https://de.wikipedia.org/wiki/</base>
    <generator>wikiweave sample, model-written</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Medium</namespace>
      <namespace key="-1" case="first-letter">Spezial</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">Datei</namespace>
      <namespace key="10" case="first-letter">Vorlage</namespace>
      <namespace key="14" case="first-letter">Kategorie</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Wien</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="967" xml:space="preserve">{{Infobox Ort
| Name = Wien
| Staat = [[Österreich]]
}}
'''Wien''' ist die Bundeshauptstadt von [[Österreich]] und zugleich eines der neun Bundesländer. Die Stadt hat rund zwei Millionen Einwohner.

== Geographie ==
&lt;!-- Diesen Abschnitt bitte kurz halten. --&gt;
Die Stadt liegt an der [[Donau]] am nordöstlichen Ende der [[Alpen]]. Im Westen ist ein großer Teil ihrer Fläche von [[Wald]] bedeckt.

== Geschichte ==
Das Lager Vindobona sicherte einst die Grenze des [[Römisches Reich|Römischen Reiches]]. Im [[Mittelalter]] wurde Wien zur Residenz der Habsburger.

== Wirtschaft ==
Die meisten Beschäftigten arbeiten im Dienstleistungssektor. Wichtig sind der [[Tourismus]] und Kongresse mit Gästen aus ganz [[Europa]].

== Kultur ==
Hier wirkten [[Mozart]] und [[Beethoven]]. Bis heute prägen [[Oper]], Theater und Konzerte das Leben der Stadt.

== Siehe auch ==
* [[Budapest]]
* [[Prag]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Paris</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1124" xml:space="preserve">{{Infobox Ort
| Name = Paris
| Staat = [[Frankreich]]
}}
'''Paris''' ist die Hauptstadt von [[Frankreich]] und dessen politischer und kultureller Mittelpunkt. Die Stadt ist in zwanzig Bezirke gegliedert.

== Geographie ==
Paris liegt in einem weiten Becken im Norden [[Frankreich]]s. Die [[Seine]] teilt die Stadt in ein rechtes und ein linkes Ufer.

=== Klima ===
Der Einfluss des [[Atlantik]]s sorgt für recht milde [[Winter]] und für Niederschläge zu allen Jahreszeiten.

== Geschichte ==
Aus dem [[Römisches Reich|römischen]] Lutetia wurde im [[Mittelalter]] der Sitz der Könige. Im [[Zweiter Weltkrieg|Zweiten Weltkrieg]] war die Stadt vier Jahre besetzt.

== Wirtschaft ==
Der Großraum zählt zu den stärksten Wirtschaftsregionen in [[Europa]]. Banken, Mode und [[Tourismus]] bieten viele Arbeitsplätze.

== Bildung ==
An der [[Sorbonne]], der bekanntesten [[Universität]] der Stadt, studierte und lehrte [[Marie Curie]] das Fach [[Physik]].

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:Paris Paris auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>London</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="990" xml:space="preserve">'''London''' ist die Hauptstadt des Vereinigten Königreichs und die größte Stadt in [[England]]. Dort leben etwa neun Millionen Menschen.&lt;ref&gt;Die Zahlen sind gerundet.&lt;/ref&gt;

== Geographie ==
Die Stadt erstreckt sich im Südosten [[England]]s zu beiden Seiten der [[Themse]], in der die Gezeiten der [[Nordsee]] spürbar sind.

== Klima ==
Wegen der Nähe zum [[Atlantik]] ist das Klima gemäßigt. Im [[Winter]] regnet es häufig, Schnee bleibt aber selten liegen.

== Geschichte ==
Die [[Römisches Reich|Römer]] gründeten Londinium im 1. Jahrhundert. Der Brand von 1666 und die Bomben des [[Zweiter Weltkrieg|Zweiten Weltkriegs]] richteten schwere Schäden an.

== Wirtschaft ==
Früher lebte die Stadt von ihrem [[Hafen]]. Heute ist sie ein führender Finanzplatz in [[Europa]] und ein Zentrum des [[Tourismus]].

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:London London auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Prag</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="896" xml:space="preserve">{{Infobox Ort
| Name = Prag
| Staat = [[Tschechien]]
}}
'''Prag''' ({{lang|cs|Praha}}) ist die Hauptstadt von [[Tschechien]]. Über der Altstadt und der Karlsbrücke erhebt sich die Prager Burg.

== Lage ==
Die Stadt liegt mitten in Böhmen an der Moldau. Dieser [[Fluss]] mündet etwas weiter nördlich bei Mělník in die [[Elbe]].

== Geschichte ==
Im späten [[Mittelalter]] machte Karl IV. Prag zur Kaiserresidenz. Den [[Zweiter Weltkrieg|Zweiten Weltkrieg]] überstand die Altstadt weitgehend unversehrt.

== Bildung ==
Die 1348 gegründete [[Universität]] ist die älteste in Mitteleuropa. In den Jahren 1911 und 1912 lehrte [[Albert Einstein]] in Prag [[Physik]].

== Kultur ==
1787 leitete [[Mozart]] hier die Uraufführung seiner [[Oper]] ''Don Giovanni''. Auch [[Antonín Dvořák]] ist eng mit der Stadt verbunden.

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Budapest</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>5</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="759" xml:space="preserve">'''Budapest''' ist die Hauptstadt Ungarns und liegt an der [[Donau]]. Die Stadt entstand 1873 durch den Zusammenschluss von Buda, Óbuda und Pest.

== Geographie ==
Westlich der [[Donau]] liegt das hügelige Buda, östlich das flache Pest. Quellen versorgen die Bäder mit heißem [[Wasser]].

== Geschichte ==
[[Datei:Danube in Budapest.jpg|mini|Die [[Donau]] in [[Budapest]]]]
Im [[Römisches Reich|Römischen Reich]] befand sich hier die Stadt Aquincum. Gegen Ende des [[Zweiter Weltkrieg|Zweiten Weltkriegs]] wurden alle Donaubrücken gesprengt.

== Verkehr ==
Die U-Bahn von 1896 gehört zu den ältesten in [[Europa]]. Fernzüge verbinden die Stadt täglich mit [[Wien]] und [[Prag]].

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Hamburg</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>6</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="656" xml:space="preserve">'''Hamburg''' ist ein Stadtstaat und nach Berlin die zweitgrößte Stadt in [[Deutschland]]. Amtlich heißt sie Freie und Hansestadt Hamburg.

== Geographie ==
Hamburg liegt an der Mündung der Alster in die [[Elbe]], die rund 100 Kilometer weiter nordwestlich die [[Nordsee]] erreicht.

== Geschichte ==
Im [[Mittelalter]] kam die Stadt durch die Hanse zu Wohlstand. Luftangriffe im [[Zweiter Weltkrieg|Zweiten Weltkrieg]] zerstörten ganze Viertel.

== Wirtschaft ==
Über den größten [[Hafen]] [[Deutschland]]s läuft viel Handel mit [[Asien]]. Hinzu kommen Flugzeugbau und Verlage.

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Stadt in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Rhein</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="983" xml:space="preserve">{{Infobox Fluss
| NAME = Rhein
| MÜNDUNG = [[Nordsee]]
}}
Der '''Rhein''' ist ein großer [[Fluss]] in [[Europa]]. Er zählt zu den am stärksten befahrenen Wasserstraßen der Welt.

== Verlauf ==
Er entspringt in den Schweizer [[Alpen]], durchfließt den Bodensee und den Westen [[Deutschland]]s und mündet in die [[Nordsee]].

== Nebenflüsse ==
Das meiste [[Wasser]] führt ihm die Aare zu. Von rechts münden Neckar und Main, von links die aus [[Frankreich]] kommende Mosel.

== Fauna ==
Der [[Lachs]] verschwand in den 1950er Jahren. Seit das [[Wasser]] wieder sauberer ist, sind viele [[Fische]] zurückgekehrt.

== Geschichte ==
Lange bildete der Strom die Grenze des [[Römisches Reich|Römischen Reiches]]. Im [[Mittelalter]] entstanden an seinen Ufern zahlreiche Zollburgen.

== Siehe auch ==
* [[Donau]]

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:Rhine Rhein auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Fluss in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Donau</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="904" xml:space="preserve">Die '''Donau''' ist nach der Wolga der zweitlängste [[Fluss]] in [[Europa]]. Sie berührt zehn Staaten und mündet ins Schwarze Meer.

== Flusslauf ==
Vom Schwarzwald im Südwesten [[Deutschland]]s fließt sie über [[Wien]] und [[Budapest]] bis zu ihrem weiten Delta.

== Nebenflüsse ==
[[Datei:Danube in Budapest.jpg|mini|Die [[Donau]] in [[Budapest]]]]
Inn und Drau bringen Schmelzwasser aus den [[Alpen]], während die March den Osten von [[Tschechien]] entwässert.

== Schifffahrt ==
Ein Kanal zum Main verbindet die Donau seit 1992 mit dem [[Rhein]] und damit auch mit den [[Hafen|Häfen]] an der [[Nordsee]].

== Geschichte ==
Kastelle am Ufer schützten die Nordgrenze des [[Römisches Reich|Römischen Reiches]]. Im [[Mittelalter]] zogen Kaufleute und Kreuzfahrer den Strom entlang.

== Siehe auch ==
* [[Rhein]]
* [[Elbe]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Fluss in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Elbe</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>9</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="910" xml:space="preserve">{{Infobox Fluss
| NAME = Elbe
| MÜNDUNG = [[Nordsee]]
}}
Die '''Elbe''' ({{lang|cs|Labe}}) ist ein rund 1100 Kilometer langer [[Fluss]] in Mitteleuropa, der überwiegend nach Nordwesten fließt.&lt;ref&gt;Die Zahlen sind gerundet.&lt;/ref&gt;

== Verlauf ==
Sie entspringt im Riesengebirge in [[Tschechien]], durchquert [[Deutschland]] über Dresden und Magdeburg und mündet bei Cuxhaven in die [[Nordsee]].

== Nebenflüsse ==
Größter Zufluss ist die Moldau, an der [[Prag]] liegt. In [[Deutschland]] kommen unter anderem die Saale und die Havel hinzu.

== Natur ==
In den [[Wald|Wäldern]] der Aue lebt der [[Europäischer Biber|Biber]], und auf den feuchten Wiesen sucht der [[Weißstorch]] nach Nahrung.

== Schifffahrt ==
Seeschiffe fahren bis in den [[Hafen]] von [[Hamburg]]. Weiter oben fehlt den Binnenschiffen im Sommer oft das [[Wasser]].

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Fluss in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Seine</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>10</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="673" xml:space="preserve">Die '''Seine''' ist ein knapp 780 Kilometer langer [[Fluss]] im Norden von [[Frankreich]]. Ihre Ufer wurden von vielen Malern dargestellt.&lt;ref&gt;Die Zahlen sind gerundet.&lt;/ref&gt;

== Verlauf ==
Sie entspringt bei Dijon, fließt durch [[Paris]] und mündet in den Ärmelkanal, einen Meeresarm des [[Atlantik]]s.

== Schifffahrt ==
Frachtschiffe bedienen die [[Hafen|Häfen]] von Rouen und Le Havre. In der Hauptstadt dienen viele Boote dem [[Tourismus]].

== Geschichte ==
Im frühen [[Mittelalter]] fuhren Wikinger den Fluss hinauf. Im [[Winter]] 1910 überschwemmte ein Hochwasser weite Teile von [[Paris]].

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Fluss in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Wolf</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="992" xml:space="preserve">{{Taxobox
| Taxon_Name = Wolf
| Taxon_WissName = Canis lupus
}}
Der '''Wolf''' (''Canis lupus'') ist ein [[Säugetier]] aus der Familie der Hunde. Er lebt in Rudeln und ist die Stammform des Haushundes.

== Merkmale ==
Wölfe sind viel größer und hochbeiniger als der [[Rotfuchs]]. Ihr meist graues Fell wird im [[Winter]] besonders dicht.

== Verbreitung und Lebensraum ==
Die Art bewohnt [[Wald|Wälder]], Steppen und Tundren in [[Europa]], [[Asien]] und Nordamerika und meidet meist den Menschen.

== Ernährung ==
&lt;!-- Diesen Abschnitt bitte kurz halten. --&gt;
Das Rudel jagt vor allem Rehe, Hirsche und andere große [[Säugetiere]], erbeutet aber auch Hasen, [[Europäischer Biber|Biber]] und [[Fische]].

== Gefährdung und Schutz ==
In [[England]] wurde der Wolf ausgerottet. Nach [[Deutschland]] und in die [[Alpen]] ist er dank gesetzlichen Schutzes zurückgekehrt.

== Siehe auch ==
* [[Rotfuchs]]
* [[Braunbär]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Rotfuchs</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="774" xml:space="preserve">Der '''Rotfuchs''' (''Vulpes vulpes'') ist der häufigste Wildhund in [[Europa]]. Er gilt als besonders anpassungsfähig und jagt meist allein.

== Merkmale ==
Er ist deutlich kleiner als der [[Wolf]] und hat ein rotbraunes Fell. Der buschige Schwanz wärmt ihn im [[Winter]].

== Lebensraum ==
Füchse besiedeln Wälder und Felder in [[Europa]] und [[Asien]], kommen aber auch mitten in Großstädten wie [[London]] vor.

== Fortpflanzung ==
Die Paarung findet im [[Winter]] statt. Im Frühjahr kommen die Welpen in einem Erdbau zur Welt, der oft im [[Wald]] liegt.

== Nahrung ==
Hauptbeute sind Mäuse und andere kleine [[Säugetiere]]. Daneben frisst er Vögel, [[Insekten]], Regenwürmer und Fallobst.

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Europäischer Biber</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>13</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="925" xml:space="preserve">{{Taxobox
| Taxon_Name = Europäische Biber
| Taxon_WissName = Castor fiber
}}
Der '''Europäische Biber''' (''Castor fiber'') ist das größte Nagetier in [[Europa]]. Er fällt Bäume und staut Bäche mit Dämmen auf.

== Merkmale ==
Mit flachem Schwanz, Schwimmhäuten und dichtem Fell ist dieses [[Säugetier]] gut an das Leben im [[Wasser]] angepasst.

== Lebensraum ==
Biber leben an Seen und langsamen [[Fluss|Flüssen]], deren Ufer mit [[Wald]] bestanden sind. Ihr Gebiet reicht weit nach [[Asien]] hinein.

== Ernährung ==
Sie fressen keine [[Fische]], sondern nur Pflanzen. Für den [[Winter]] legen sie unter [[Wasser]] einen Vorrat an Zweigen an.

== Gefährdung und Schutz ==
Die Jagd überlebten nur wenige Bestände, etwa an der [[Elbe]]. In [[Österreich]] und [[England]] wurde die Art wieder angesiedelt.

== Siehe auch ==
* [[Fischotter]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Braunbär</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>14</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="991" xml:space="preserve">{{Taxobox
| Taxon_Name = Braunbär
| Taxon_WissName = Ursus arctos
}}
Der '''Braunbär''' (''Ursus arctos'') ist ein großes [[Säugetier]] der Nordhalbkugel. Erwachsene Tiere leben meist als Einzelgänger.

== Merkmale ==
Mit seinem massigen Körper und dem Schulterbuckel zählt er zu den größten Raubtieren in [[Europa]] und ist weit schwerer als ein [[Wolf]].

== Verbreitung und Lebensraum ==
Die meisten Tiere leben in den [[Wald|Wäldern]] [[Asien]]s und Nordamerikas. In den [[Alpen]] gibt es nur einen kleinen Bestand.

== Lebensweise ==
Im Herbst frisst er sich Fett an. Den [[Winter]] verbringt er in einer Höhle, ohne Nahrung oder [[Wasser]] aufzunehmen.

== Ernährung ==
Als Allesfresser sucht er Beeren, Wurzeln und [[Insekten]]. An manchen [[Fluss|Flüssen]] fängt er auch wandernde [[Fische]].

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:Ursus_arctos Braunbär auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Atlantischer Lachs</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="631" xml:space="preserve">Der '''Atlantische Lachs''' (''Salmo salar'') gehört zu den [[Fische]]n, die im Süßwasser schlüpfen und zum Heranwachsen ins Meer ziehen.

== Verbreitung ==
Er lebt im nördlichen [[Atlantik]] und in Flüssen [[Europa]]s und Nordamerikas. Im [[Rhein]] war er früher sehr häufig.

== Fortpflanzung ==
Zum Laichen kehren Lachse in den [[Fluss]] ihrer Geburt zurück. Die Eier liegen den [[Winter]] über geschützt im Kies.

== Ernährung ==
Junge Lachse fressen vor allem Larven von [[Insekten]]. Im Meer jagen sie später Krebstiere und kleinere [[Fische]].

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Weißstorch</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>16</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="637" xml:space="preserve">Der '''Weißstorch''' (''Ciconia ciconia'') ist ein großer Zugvogel mit rotem Schnabel, der in [[Europa]] gern auf Dächern und Masten brütet.

== Lebensraum ==
Er bevorzugt feuchte Wiesen an [[Fluss|Flüssen]] wie der [[Elbe]]. Geschlossenen [[Wald]] meidet er dagegen fast immer.

== Nahrung ==
Im Schreiten erbeutet der Storch Frösche, große [[Insekten]], kleine [[Säugetiere]] und gelegentlich auch [[Fische]].

== Zugverhalten ==
Den [[Winter]] verbringen die meisten Störche in Afrika. Als Segelflieger vermeiden sie lange Strecken über offenem [[Wasser]].

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Tier in Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>17</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="855" xml:space="preserve">{{Infobox Person
| Name = Marie Curie
| Geburtsjahr = 1867
}}
'''Marie Curie''' (1867–1934) war eine Physikerin und Chemikerin polnischer Herkunft, die in [[Frankreich]] die Radioaktivität erforschte.&lt;ref name="dates"&gt;Daten nach dem gregorianischen Kalender.&lt;/ref&gt;

== Leben ==
Sie wuchs in Warschau auf und ging 1891 nach [[Paris]], um [[Physik]] zu studieren. Später wurde sie die erste Professorin der dortigen [[Universität]].

== Forschung ==
Mit ihrem Mann Pierre entdeckte sie 1898 in [[Paris]] Polonium und Radium und eröffnete der [[Physik]] ein neues Gebiet.

== Auszeichnungen ==
1903 erhielt sie anteilig den [[Nobelpreis]] für [[Physik]], 1911 den für Chemie. Die [[Royal Society]] verlieh dem Ehepaar die Davy-Medaille.

== Siehe auch ==
* [[Albert Einstein]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Naturwissenschaftler]]</text>
    </revision>
  </page>
  <page>
    <title>Albert Einstein</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>18</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="917" xml:space="preserve">{{Infobox Person
| Name = Albert Einstein
| Geburtsjahr = 1879
}}
'''Albert Einstein''' (1879–1955) war ein in [[Deutschland]] geborener theoretischer Physiker. Weltbekannt machte ihn die Relativitätstheorie.

== Leben ==
Nach einigen Jahren am Berner Patentamt lehrte er an den [[Universität]]en von Zürich, [[Prag]] und Berlin.

=== Emigration ===
1933 verließ er [[Europa]] und zog nach Princeton. Auch nach dem [[Zweiter Weltkrieg|Zweiten Weltkrieg]] kehrte er nicht nach [[Deutschland]] zurück.

== Werk ==
Seine Aufsätze von 1905 veränderten die [[Physik]] grundlegend. Forscher aus [[England]] bestätigten 1919 die vorhergesagte Ablenkung des Lichts.

== Auszeichnungen ==
Für die Deutung des Photoeffekts erhielt er den [[Nobelpreis]] für [[Physik]] des Jahres 1921. Die [[Royal Society]] ehrte ihn mit der Copley-Medaille.

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Naturwissenschaftler]]</text>
    </revision>
  </page>
  <page>
    <title>Charles Darwin</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>19</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="869" xml:space="preserve">'''Charles Darwin''' (1809–1882) war ein Naturforscher aus [[England]]. Er erklärte den Wandel der Arten durch natürliche Auslese.&lt;ref name="dates"&gt;Daten nach dem gregorianischen Kalender.&lt;/ref&gt;

== Leben ==
Nach der [[Universität]] segelte er auf der ''Beagle'' über den [[Atlantik]] und um die Welt. Später lebte er zurückgezogen bei [[London]].

== Schriften ==
Sein Hauptwerk über die Entstehung der Arten erschien 1859 in [[London]]. Er schrieb auch über die Bestäubung von Orchideen durch [[Insekten]].

== Ehrungen ==
Die [[Royal Society]] verlieh ihm 1853 die Royal Medal und 1864 die Copley-Medaille. Die [[Universität]] Cambridge machte ihn zum Ehrendoktor.

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:Charles_Darwin Charles Darwin auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Naturwissenschaftler]]</text>
    </revision>
  </page>
  <page>
    <title>Wolfgang Amadeus Mozart</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>20</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="821" xml:space="preserve">{{Infobox Person
| Name = Wolfgang Amadeus Mozart
| Geburtsjahr = 1756
}}
'''Wolfgang Amadeus Mozart''' (1756–1791) war ein Komponist der Wiener Klassik. Er stammte aus Salzburg im heutigen [[Österreich]].

== Leben ==
Schon als Kind trat er in [[Paris]] und [[London]] auf. Ab 1781 lebte er als freier Künstler in [[Wien]], wo er mit 35 Jahren starb.

== Werke ==
Zu seinen über 600 Werken gehören [[Oper]]n wie ''Die Zauberflöte'', zahlreiche [[Sinfonie]]n und Konzerte für [[Klavier]].&lt;ref&gt;Die Zahlen sind gerundet.&lt;/ref&gt;

== Nachwirkung ==
Seine Musik war ein Vorbild für [[Beethoven]]. Sein Geburtshaus ist heute ein Anziehungspunkt für den [[Tourismus]] in [[Österreich]].

== Siehe auch ==
* [[Ludwig van Beethoven]]
* [[Antonín Dvořák]]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Komponist]]</text>
    </revision>
  </page>
  <page>
    <title>Ludwig van Beethoven</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>21</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="935" xml:space="preserve">'''Ludwig van Beethoven''' (1770–1827) war ein Komponist und Pianist aus [[Deutschland]]. Er gilt als Wegbereiter der musikalischen Romantik.&lt;ref name="dates"&gt;Daten nach dem gregorianischen Kalender.&lt;/ref&gt;

== Leben ==
Er wuchs in Bonn am [[Rhein]] auf und zog 1792 nach [[Wien]]. Trotz fortschreitender Ertaubung komponierte er bis zuletzt.

== Werke ==
Er hinterließ neun [[Sinfonie]]n, 32 Sonaten für [[Klavier]], sechzehn Streichquartette und mit ''Fidelio'' eine einzige [[Oper]].

{| class="wikitable"
! Gattung !! Anzahl
|-
| [[Sinfonie]] || 9
|-
| [[Oper]] || 1
|}

== Rezeption ==
Das Freudenthema seiner neunten [[Sinfonie]] dient als Hymne [[Europa]]s. Komponisten wie [[Antonín Dvořák|Dvořák]] lernten an seinen Partituren.

== Weblinks ==
* [https://commons.wikimedia.org/wiki/Category:Ludwig_van_Beethoven Ludwig van Beethoven auf Wikimedia Commons]

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Komponist]]</text>
    </revision>
  </page>
  <page>
    <title>Antonín Dvořák</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>22</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="668" xml:space="preserve">'''Antonín Dvořák''' (1841–1904) war ein Komponist aus Böhmen im heutigen [[Tschechien]], der Anregungen aus der Volksmusik aufgriff.

== Leben ==
Er besuchte die Orgelschule in [[Prag]] und war zunächst Bratschist. Später reiste er oft nach [[England]] und lehrte in New York.

== Auszeichnungen ==
Mehrmals erhielt er ein Künstlerstipendium aus [[Österreich]]. Die [[Universität]] Cambridge verlieh ihm 1891 die Ehrendoktorwürde.

== Werke ==
Berühmt sind die [[Sinfonie]] ''Aus der Neuen Welt'', die [[Oper]] ''Rusalka'' und die zuerst für [[Klavier]] geschriebenen ''Slawischen Tänze''.

== Einzelnachweise ==
&lt;references /&gt;

[[Kategorie:Komponist]]</text>
    </revision>
  </page>
  <page>
    <title>Mozart</title>
    <ns>0</ns>
    <id>23</id>
    <redirect title="Wolfgang Amadeus Mozart" />
    <revision>
      <id>23</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="42" xml:space="preserve">#WEITERLEITUNG [[Wolfgang Amadeus Mozart]]</text>
    </revision>
  </page>
  <page>
    <title>Beethoven</title>
    <ns>0</ns>
    <id>24</id>
    <redirect title="Ludwig van Beethoven" />
    <revision>
      <id>24</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="39" xml:space="preserve">#WEITERLEITUNG [[Ludwig van Beethoven]]</text>
    </revision>
  </page>
  <page>
    <title>Atlantik</title>
    <ns>0</ns>
    <id>25</id>
    <redirect title="Atlantischer Ozean" />
    <revision>
      <id>25</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="37" xml:space="preserve">#WEITERLEITUNG [[Atlantischer Ozean]]</text>
    </revision>
  </page>
  <page>
    <title>Säugetier</title>
    <ns>0</ns>
    <id>26</id>
    <redirect title="Säugetiere" />
    <revision>
      <id>26</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="30" xml:space="preserve">#WEITERLEITUNG [[Säugetiere]]</text>
    </revision>
  </page>
  <page>
    <title>Lachs</title>
    <ns>0</ns>
    <id>27</id>
    <redirect title="Atlantischer Lachs" />
    <revision>
      <id>27</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="37" xml:space="preserve">#WEITERLEITUNG [[Atlantischer Lachs]]</text>
    </revision>
  </page>
  <page>
    <title>Darwin (Begriffsklärung)</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>28</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="188" xml:space="preserve">'''Darwin''' steht für:
* [[Charles Darwin]] (1809–1882), Naturforscher
* Darwin, Stadt im Norden Australiens
* Darwin-Medaille, Auszeichnung der [[Royal Society]]

{{Begriffsklärung}}</text>
    </revision>
  </page>
  <page>
    <title>Vorlage:Lang</title>
    <ns>10</ns>
    <id>29</id>
    <revision>
      <id>29</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="92" xml:space="preserve">&lt;span lang="{{{1}}}"&gt;{{{2}}}&lt;/span&gt;&lt;noinclude&gt;Kennzeichnet fremdsprachigen Text.&lt;/noinclude&gt;</text>
    </revision>
  </page>
  <page>
    <title>Kategorie:Fluss in Europa</title>
    <ns>14</ns>
    <id>30</id>
    <revision>
      <id>30</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="71" xml:space="preserve">Diese Kategorie enthält Artikel über [[Fluss|Flüsse]] in [[Europa]].</text>
    </revision>
  </page>
</mediawiki>
