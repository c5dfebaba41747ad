<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>enwiki</dbname>
    <base>https://en.wikipedia.org/wiki/</base>
    <generator>wikiweave sample, model-written</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Vienna</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="887" xml:space="preserve">{{Infobox settlement
| name = Vienna
| country = [[Austria]]
}}
'''Vienna''' ({{lang|de|Wien}}) is the capital and largest city of [[Austria]]. It stands on the [[Danube]] in the east of the country.

== History ==
&lt;!-- Keep this section short. --&gt;
The city grew from Vindobona, a frontier camp of the [[Roman Empire]], and became the seat of the Habsburgs during the [[Middle Ages]].

== Geography ==
Vienna lies where the last wooded foothills of the [[Alps]] meet the [[Danube]], and [[forest]] covers much of its western edge.

== Culture ==
Both [[Mozart]] and [[Beethoven]] made their careers here, and the city still stages [[opera]] on most evenings of the year.

== Economy ==
Services employ most of the workforce. [[Tourism]] is a major earner, and many banks run their business in central [[Europe]] from the city.

== References ==
{{Reflist}}

[[Category:Cities in Europe]]</text>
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
      <text bytes="1110" xml:space="preserve">{{Infobox settlement
| name = Paris
| country = [[France]]
}}
'''Paris''' is the capital and largest city of [[France]]. Built on both banks of the [[Seine]], it has long been a centre of art and learning.

== History ==
Known as Lutetia under the [[Roman Empire]], Paris became a royal capital in the [[Middle Ages]]. It was occupied for four years in the [[Second World War]].

== Geography ==
The city occupies a low basin in northern [[France]], where the [[Seine]] curves around two islands and below the hill of [[Montmartre]].

=== Climate ===
Westerly winds from the [[Atlantic]] keep [[winter]] fairly mild, and rain is spread evenly through the year.

== Economy ==
The region is among the richest in [[Europe]]. Finance, fashion and [[tourism]] provide a large share of its jobs.

== Education ==
The Sorbonne goes back to the medieval [[university]] of the city. [[Marie Curie]] studied [[physics]] there and later became a professor.

== References ==
{{Reflist}}

== External links ==
* [https://commons.wikimedia.org/wiki/Category:Paris Paris on Wikimedia Commons]

[[Category:Cities in Europe]]</text>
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
      <text bytes="952" xml:space="preserve">'''London''' is the capital of [[England]] and of the United Kingdom. It lies on the [[Thames]] and has about nine million inhabitants.&lt;ref&gt;Figures are rounded.&lt;/ref&gt;

== History ==
Founded as Londinium under the [[Roman Empire]], the city was largely destroyed by fire in 1666 and heavily bombed in [[World War II]].

== Geography ==
London spreads over a broad valley in south-east [[England]], through which the tidal [[Thames]] winds towards the [[North Sea]].

== Climate ==
The nearby [[Atlantic Ocean]] gives the city a temperate climate, with warm summers and damp [[winter]]s that bring little snow.

== Economy ==
Once the busiest [[port]] in the world, London is now a leading financial centre of [[Europe]] and earns much from [[tourism]].

== See also ==
* [[River Thames]]

== References ==
{{Reflist}}

== External links ==
* [https://commons.wikimedia.org/wiki/Category:London London on Wikimedia Commons]

[[Category:Cities in Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Prague</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="849" xml:space="preserve">{{Infobox settlement
| name = Prague
| country = [[Czech Republic]]
}}
'''Prague''' ({{lang|cs|Praha}}) is the capital of the [[Czech Republic]] and the historic centre of Bohemia, known for its castle and its many towers.

== History ==
Prague flourished under Charles IV in the late [[Middle Ages]]. Most of its old buildings came through the [[Second World War]] intact.

== Geography ==
The city is built on hills on either side of the Vltava, a [[river]] that joins the [[Elbe]] a short way to the north.

== Culture ==
The [[opera]] ''Don Giovanni'' by [[Mozart]] was first performed here in 1787, and [[Antonín Dvořák]] spent most of his life in the city.

== Education ==
The [[university]] founded in 1348 is the oldest in central [[Europe]]. [[Albert Einstein|Einstein]] taught in Prague in 1911 and 1912.

[[Category:Cities in Europe]]</text>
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
      <text bytes="691" xml:space="preserve">'''Budapest''' is the capital of Hungary and one of the largest cities on the [[Danube]]. It was formed in 1873 from Buda, Óbuda and Pest.

== History ==
The [[Roman Empire]] built the town of Aquincum on this site. A long siege near the end of [[World War II]] left the city in ruins.

== Geography ==
[[File:Danube in Budapest.jpg|thumb|The [[Danube]] at [[Budapest]]]]
The [[Danube]] separates hilly Buda from flat Pest. Hot [[water]] rises from many springs and supplies the public baths.

== Transport ==
The metro, opened in 1896, is among the oldest in [[Europe]]. Direct trains run to [[Vienna]] and [[Prague]] every day.

== References ==
{{Reflist}}

[[Category:Cities in Europe]]</text>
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
      <text bytes="795" xml:space="preserve">'''Hamburg''' is the second-largest city in [[Germany]] and one of its sixteen states. It lies in the north of the country on the [[Elbe]].

== History ==
In the [[Middle Ages]] Hamburg was a leading member of the Hanseatic League. Air raids in [[World War II]] destroyed whole districts.

== Geography ==
The city stands where the Alster enters the [[Elbe]], about {{convert|100|km|mi}} from the [[North Sea]], and is crossed by many canals and bridges.

== Climate ==
Moist air from the [[Atlantic]] brings cool summers and mild [[winter]]s. Storms sometimes push the tide into low streets.

== Economy ==
Its [[port]] is the largest in [[Germany]] and handles much trade with [[Asia]]. Aircraft building and publishing also matter.

== References ==
{{Reflist}}

[[Category:Cities in Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Rhine</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="962" xml:space="preserve">{{Infobox river
| name = Rhine
| mouth = [[North Sea]]
}}
The '''Rhine''' is a major [[river]] of western [[Europe]]. It flows from Switzerland to the Netherlands and is one of the busiest waterways in the world.

== Course ==
Rising in the Swiss [[Alps]], the river passes through Lake Constance and crosses western [[Germany]] on its way to the [[North Sea]].

== Tributaries ==
The Aare brings the most [[water]]. The Neckar and the Main join from the east, while the Moselle arrives from [[France]].

== History ==
For centuries the Rhine marked a frontier of the [[Roman Empire]]. In the [[Middle Ages]], lords built castles along it to collect tolls.

== Wildlife ==
Pollution and dams drove out the [[Atlantic salmon]] by the 1950s, but cleaner [[water]] has allowed many [[fish]] to return.

== References ==
{{Reflist}}

== External links ==
* [https://commons.wikimedia.org/wiki/Category:Rhine Rhine on Wikimedia Commons]

[[Category:Rivers of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Danube</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="867" xml:space="preserve">The '''Danube''' is the second-longest [[river]] in [[Europe]]. It flows east through ten countries and empties into the Black Sea.

== Course ==
From the Black Forest in [[Germany]], the river runs past [[Vienna]] and [[Budapest]] before spreading into a wide delta.

== Tributaries ==
[[File:Danube in Budapest.jpg|thumb|The [[Danube]] at [[Budapest]]]]
The Inn and the Drava carry melted snow from the [[Alps]], while the Morava drains the east of the [[Czech Republic]].

== History ==
Forts along the river guarded the northern border of the [[Roman Empire]], and crusaders followed its valley in the [[Middle Ages]].

== Navigation ==
A canal links the Danube with the Main and so with the [[Rhine]], allowing barges to reach the [[port]]s of the [[North Sea]].

== See also ==
* [[Rhine]]
* [[Elbe]]

== References ==
{{Reflist}}

[[Category:Rivers of Europe]]</text>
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
      <text bytes="889" xml:space="preserve">{{Infobox river
| name = Elbe
| mouth = [[North Sea]]
}}
The '''Elbe''' ({{lang|cs|Labe}}) is one of the main [[river]]s of central [[Europe]]. It is about {{convert|1100|km|mi}} long and flows mostly north-west.&lt;ref&gt;Figures are rounded.&lt;/ref&gt;

== Course ==
The river rises in the mountains of the northern [[Czech Republic]], crosses [[Germany]] by way of Dresden and ends in the [[North Sea]].

== Tributaries ==
The largest is the Vltava, which flows through [[Prague]]. In [[Germany]] the Elbe also receives the Saale and the Havel.

== Ecology ==
Floodplain [[forest]]s along the middle course shelter the [[Eurasian beaver]], and the [[white stork]] feeds in the wet meadows.

== Navigation ==
Seagoing ships sail up the estuary to the [[port]] of [[Hamburg]]. Farther upstream, low [[water]] often halts barges in summer.

== References ==
{{Reflist}}

[[Category:Rivers of Europe]]</text>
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
      <text bytes="669" xml:space="preserve">The '''Seine''' is a [[river]] in northern [[France]], about {{convert|780|km|mi}} long. Its banks have been a favourite subject of many painters.&lt;ref&gt;Figures are rounded.&lt;/ref&gt;

== Course ==
The Seine rises near Dijon, flows through [[Paris]] and loops across Normandy to the English Channel, an arm of the [[Atlantic]].

== History ==
Viking fleets sailed up the river in the early [[Middle Ages]]. In the [[winter]] of 1910 a great flood covered much of [[Paris]].

== Navigation ==
Barges carry grain and gravel to the [[port]]s of Rouen and Le Havre, while boats in the capital mainly serve [[tourism]].

== References ==
{{Reflist}}

[[Category:Rivers of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>River Thames</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="613" xml:space="preserve">The '''River Thames''' is the longest [[river]] lying wholly in [[England]]. Its lower reaches are tidal and are guarded by a flood barrier.

== Course ==
The Thames rises in the Cotswolds and flows east through Oxford and [[London]], widening into an estuary on the [[North Sea]].

== History ==
Engineers of the [[Roman Empire]] bridged the river at [[London]]. In later centuries, fairs were held on the ice in hard [[winter]]s.

== Wildlife ==
Once badly polluted, the river again holds many kinds of [[fish]], and the [[Eurasian otter|otter]] has returned to its upper reaches.

[[Category:Rivers of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Wolf</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="914" xml:space="preserve">{{Speciesbox
| name = wolf
| taxon = Canis lupus
}}
The '''wolf''' (''Canis lupus'') is a predatory [[mammal]] and the largest wild member of the dog family. It lives and hunts in family packs.

== Description ==
The wolf is far larger than the [[red fox]], with long legs and strong jaws. Its grey coat grows much thicker in [[winter]].

== Distribution and habitat ==
Wolves live in the [[forest]]s, steppes and tundra of [[Europe]], [[Asia]] and North America, usually far from towns.

== Diet ==
&lt;!-- Keep this section short. --&gt;
Packs mainly hunt deer and other hoofed [[mammal]]s, but also take hares, [[Eurasian beaver|beavers]] and sometimes [[fish]].

== Conservation ==
Long persecuted, the wolf died out in [[England]]. Under legal protection it has returned to [[Germany]] and to the [[Alps]].

== See also ==
* [[Red fox]]
* [[Brown bear]]

== References ==
{{Reflist}}

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Red fox</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>13</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="734" xml:space="preserve">The '''red fox''' (''Vulpes vulpes'') is a [[mammal]] of the dog family and one of the most widespread wild carnivores in the world.

== Description ==
Smaller and lighter than the [[wolf]], it has reddish fur and a bushy tail, which it wraps around itself in [[winter]].

== Habitat ==
It is found across [[Europe]] and much of [[Asia]], in woods and farmland as well as in large cities such as [[London]].

== Diet ==
Foxes live mostly on mice and other small [[mammal]]s, along with birds, [[insect]]s, earthworms and fallen fruit.

== Reproduction ==
Pairs mate in [[winter]]. The cubs are born in spring in a burrow, often dug into a bank at the edge of a [[forest]].

== References ==
{{Reflist}}

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Eurasian beaver</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>14</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="840" xml:space="preserve">{{Speciesbox
| name = Eurasian beaver
| taxon = Castor fiber
}}
The '''Eurasian beaver''' (''Castor fiber'') is the largest rodent native to [[Europe]]. It is known for felling trees and building dams.

== Description ==
This stocky [[mammal]] has a flat tail, webbed hind feet and dense fur that keeps it warm in cold [[water]].

== Habitat ==
Beavers settle on lakes and slow [[river]]s bordered by [[forest]], from western Europe to the interior of [[Asia]].

== Diet ==
They eat only plants, never [[fish]]. For the [[winter]] they store branches under [[water]] close to the lodge.

== Conservation ==
Hunting left only a few colonies, one of them on the [[Elbe]]. The species has since been brought back to [[Austria]] and [[England]].

== See also ==
* [[Eurasian otter]]

== References ==
{{Reflist}}

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Brown bear</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="908" xml:space="preserve">{{Speciesbox
| name = brown bear
| taxon = Ursus arctos
}}
The '''brown bear''' (''Ursus arctos'') is a large [[mammal]] of the northern hemisphere. Adults live alone for most of the year.

== Description ==
One of the heaviest land predators in [[Europe]], it has a shoulder hump and long claws, and far outweighs the [[wolf]].

== Distribution and habitat ==
Most live in the [[forest]]s of northern [[Asia]] and North America. A small population survives in the [[Alps]].

== Diet ==
Berries, roots and [[insect]]s make up much of its food. Some bears gather at [[river]]s to catch migrating [[fish]].

== Behaviour ==
Bears fatten in autumn and sleep through the [[winter]] in a den, going for months without food or [[water]].

== References ==
{{Reflist}}

== External links ==
* [https://commons.wikimedia.org/wiki/Category:Ursus_arctos Brown bear on Wikimedia Commons]

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Eurasian otter</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>16</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="617" xml:space="preserve">The '''Eurasian otter''' (''Lutra lutra'') is a semiaquatic [[mammal]] of the weasel family. It is shy and hunts mainly at night.

== Description ==
A slender body and webbed feet make it agile in the [[water]]. Unlike the [[Eurasian beaver|beaver]], it has a long, tapering tail.

== Habitat ==
Otters live along clean [[river]]s, lakes and coasts in [[Europe]] and [[Asia]], wherever the banks offer good cover.

== Diet ==
Their main food is [[fish]], including eels and young [[Atlantic salmon]]. They also catch frogs, crayfish and small [[mammal]]s.

== References ==
{{Reflist}}

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Atlantic salmon</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>17</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="622" xml:space="preserve">The '''Atlantic salmon''' (''Salmo salar'') is a migratory [[fish]] that hatches in fresh [[water]] and spends much of its adult life at sea.

== Distribution ==
It lives in the northern [[Atlantic Ocean]] and enters rivers in [[Europe]] and North America. It was once abundant in the [[Rhine]].

== Diet ==
The young feed on the larvae of [[insect]]s in streams. At sea, adults hunt shrimp, squid and smaller [[fish]].

== Reproduction ==
Adults return to the [[river]] where they hatched and spawn in autumn or early [[winter]], burying their eggs in gravel.

== References ==
{{Reflist}}

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>White stork</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>18</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="573" xml:space="preserve">The '''white stork''' (''Ciconia ciconia'') is a large wading bird with black and white wings and a red bill. It often nests on roofs in [[Europe]].

== Habitat ==
Storks prefer wet meadows and open [[river]] valleys, such as that of the [[Elbe]], and avoid dense [[forest]].

== Diet ==
Walking slowly through the grass, the bird picks up frogs, large [[insect]]s, small [[mammal]]s and the occasional [[fish]].

== Migration ==
Most birds spend the [[winter]] in Africa. They soar on warm air and so avoid long flights over open [[water]].

[[Category:Animals of Europe]]</text>
    </revision>
  </page>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>19</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="912" xml:space="preserve">{{Infobox scientist
| name = Marie Curie
| birth_date = 1867
}}
'''Marie Curie''' (1867–1934) was a physicist and chemist who was born in Poland and worked in [[France]]. She was a pioneer in the study of radioactivity.&lt;ref name="dates"&gt;Dates follow the Gregorian calendar.&lt;/ref&gt;

== Life ==
Born in Warsaw, she moved to [[Paris]] in 1891 to study [[physics]] and became the first woman professor at its [[university]].

== Research ==
With her husband Pierre she discovered polonium and radium in a shed in [[Paris]], opening the way to nuclear [[physics]].

== Awards ==
She shared the [[Nobel Prize]] for [[physics]] in 1903 and won the chemistry prize in 1911. The [[Royal Society]] gave the couple its Davy Medal.

== Legacy ==
The institute she founded in [[Paris]] still studies cancer. In 1995 [[France]] honoured her with a tomb in the Panthéon.

== References ==
{{Reflist}}

[[Category:Scientists]]</text>
    </revision>
  </page>
  <page>
    <title>Albert Einstein</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>20</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="870" xml:space="preserve">{{Infobox scientist
| name = Albert Einstein
| birth_date = 1879
}}
'''Albert Einstein''' (1879–1955) was a theoretical physicist, born in [[Germany]], who is best known for the theory of relativity.

== Life ==
He worked at the patent office in Bern before taking [[university]] posts in Zurich, [[Prague]] and Berlin.

=== Emigration ===
In 1933 he left [[Europe]] for Princeton. He became an American citizen during the [[Second World War]] and never went back to [[Germany]].

== Research ==
Four papers of 1905 transformed [[physics]]. In 1919 an eclipse expedition sent from [[England]] confirmed that gravity bends light.

== Awards ==
He received the 1921 [[Nobel Prize]] in [[physics]] for the photoelectric effect, and the Copley Medal of the [[Royal Society]] in 1925.

== See also ==
* [[Marie Curie]]

== References ==
{{Reflist}}

[[Category:Scientists]]</text>
    </revision>
  </page>
  <page>
    <title>Charles Darwin</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>21</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="713" xml:space="preserve">'''Charles Darwin''' (1809–1882) was a naturalist from [[England]] who explained the evolution of living things by natural selection.&lt;ref name="dates"&gt;Dates follow the Gregorian calendar.&lt;/ref&gt;

== Biography ==
After [[university]] in Cambridge he crossed the [[Atlantic]] on the ''Beagle'' and circled the globe. He later settled near [[London]].

== Works ==
''On the Origin of Species'' appeared in [[London]] in 1859. Later books dealt with earthworms and the pollination of orchids by [[insect]]s.

== Awards ==
The [[Royal Society]] awarded him its Royal Medal in 1853 and its Copley Medal in 1864. His old [[university]] gave him an honorary degree.

== References ==
{{Reflist}}

[[Category:Scientists]]</text>
    </revision>
  </page>
  <page>
    <title>Wolfgang Amadeus Mozart</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>22</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="731" xml:space="preserve">{{Infobox composer
| name = Wolfgang Amadeus Mozart
| birth_date = 1756
}}
'''Wolfgang Amadeus Mozart''' (1756–1791) was a composer of the Classical period, born in Salzburg in what is now [[Austria]].

== Life ==
As a child prodigy he toured Europe, playing in [[Paris]] and [[London]]. He settled in [[Vienna]] in 1781 and died there aged 35.

== Works ==
He wrote more than 600 works, including the ''Jupiter'' [[symphony]], many concertos for [[piano]] and the [[opera]] ''The Magic Flute''.&lt;ref&gt;Figures are rounded.&lt;/ref&gt;

== Legacy ==
His music deeply influenced [[Beethoven]]. Today his birthplace and the Salzburg Festival are mainstays of [[tourism]] in [[Austria]].

== References ==
{{Reflist}}

[[Category:Composers]]</text>
    </revision>
  </page>
  <page>
    <title>Ludwig van Beethoven</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>23</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="931" xml:space="preserve">'''Ludwig van Beethoven''' (1770–1827) was a composer and pianist from [[Germany]] whose music links the Classical and Romantic periods.&lt;ref name="dates"&gt;Dates follow the Gregorian calendar.&lt;/ref&gt;

== Life ==
Born in Bonn on the [[Rhine]], he moved to [[Vienna]] in 1792. He went on composing even after he had lost almost all his hearing.

== Works ==
He completed nine [[symphony|symphonies]], 32 sonatas for [[piano]], sixteen string quartets and a single [[opera]], ''Fidelio''.

{| class="wikitable"
! Genre !! Number
|-
| [[Symphony]] || 9
|-
| [[Opera]] || 1
|}

== Legacy ==
The ''Ode to Joy'' from his last [[symphony]] serves as the anthem of [[Europe]]. Later composers such as [[Antonín Dvořák|Dvořák]] learned much from him.

== References ==
{{Reflist}}

== External links ==
* [https://commons.wikimedia.org/wiki/Category:Ludwig_van_Beethoven Ludwig van Beethoven on Wikimedia Commons]

[[Category:Composers]]</text>
    </revision>
  </page>
  <page>
    <title>Antonín Dvořák</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>24</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="678" xml:space="preserve">'''Antonín Dvořák''' (1841–1904) was a composer from Bohemia, now part of the [[Czech Republic]], who drew on the folk music of his homeland.

== Biography ==
He trained as an organist in [[Prague]] and played viola in a theatre orchestra. Later he often visited [[England]] and taught in New York.

== Works ==
His best-known pieces are the [[symphony]] ''From the New World'', the [[opera]] ''Rusalka'' and the ''Slavonic Dances'', first written for [[piano]] duet.

== Awards ==
He won a state grant for artists from [[Austria]] several times, and in 1891 the [[university]] of Cambridge made him an honorary doctor.

== References ==
{{Reflist}}

[[Category:Composers]]</text>
    </revision>
  </page>
  <page>
    <title>Mozart</title>
    <ns>0</ns>
    <id>25</id>
    <redirect title="Wolfgang Amadeus Mozart" />
    <revision>
      <id>25</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="37" xml:space="preserve">#REDIRECT [[Wolfgang Amadeus Mozart]]</text>
    </revision>
  </page>
  <page>
    <title>Beethoven</title>
    <ns>0</ns>
    <id>26</id>
    <redirect title="Ludwig van Beethoven" />
    <revision>
      <id>26</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="34" xml:space="preserve">#REDIRECT [[Ludwig van Beethoven]]</text>
    </revision>
  </page>
  <page>
    <title>Thames</title>
    <ns>0</ns>
    <id>27</id>
    <redirect title="River Thames" />
    <revision>
      <id>27</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" xml:space="preserve">#REDIRECT [[River Thames]]</text>
    </revision>
  </page>
  <page>
    <title>Second World War</title>
    <ns>0</ns>
    <id>28</id>
    <redirect title="World War II" />
    <revision>
      <id>28</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" xml:space="preserve">#REDIRECT [[World War II]]</text>
    </revision>
  </page>
  <page>
    <title>Atlantic</title>
    <ns>0</ns>
    <id>29</id>
    <redirect title="Atlantic Ocean" />
    <revision>
      <id>29</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="28" xml:space="preserve">#REDIRECT [[Atlantic Ocean]]</text>
    </revision>
  </page>
  <page>
    <title>Darwin (disambiguation)</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>30</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="187" xml:space="preserve">'''Darwin''' may refer to:
* [[Charles Darwin]] (1809–1882), a naturalist
* Darwin, a city in northern Australia
* the Darwin Medal, awarded by the [[Royal Society]]

{{Disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Template:Reflist</title>
    <ns>10</ns>
    <id>31</id>
    <revision>
      <id>31</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="98" xml:space="preserve">&lt;div class="reflist"&gt;&lt;references /&gt;&lt;/div&gt;&lt;noinclude&gt;Lists the footnotes of an article.&lt;/noinclude&gt;</text>
    </revision>
  </page>
  <page>
    <title>Category:Rivers of Europe</title>
    <ns>14</ns>
    <id>32</id>
    <revision>
      <id>32</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="64" xml:space="preserve">This category holds articles about the [[river]]s of [[Europe]].</text>
    </revision>
  </page>
</mediawiki>
