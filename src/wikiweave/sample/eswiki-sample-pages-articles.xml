<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="es">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>eswiki</dbname>
    <base>https://es.wikipedia.org/wiki/</base>
    <generator>wikiweave sample, model-written</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Medio</namespace>
      <namespace key="-1" case="first-letter">Especial</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">Archivo</namespace>
      <namespace key="10" case="first-letter">Plantilla</namespace>
      <namespace key="14" case="first-letter">Categoría</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Viena</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="915" xml:space="preserve">{{Ficha de localidad
| nombre = Viena
| país = [[Austria]]
}}
'''Viena''' (en alemán, {{lang|de|Wien}}) es la capital de [[Austria]] y su ciudad más poblada, con unos dos millones de habitantes.

== Historia ==
&lt;!-- Esta sección debe ser breve. --&gt;
Nació como Vindobona, un campamento fronterizo del [[Imperio romano]], y en la [[Edad Media]] pasó a ser la residencia de los Habsburgo.

== Geografía ==
Se extiende a orillas del [[Danubio]], al pie de las últimas estribaciones de los [[Alpes]], cubiertas de [[bosque]]s.

== Economía ==
Predominan los servicios. El [[turismo]] y los congresos atraen cada año a millones de visitantes de toda [[Europa]].

== Cultura ==
En ella vivieron [[Mozart]] y [[Beethoven]], y la [[ópera]] sigue ocupando un lugar central en la vida de la ciudad.

== Véase también ==
* [[Budapest]]
* [[Praga]]

== Referencias ==
{{listaref}}

[[Categoría:Ciudades de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>París</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1067" xml:space="preserve">{{Ficha de localidad
| nombre = París
| país = [[Francia]]
}}
'''París''' es la capital de [[Francia]] y el principal centro político y cultural del país. Está dividida en veinte distritos.

== Historia ==
Llamada Lutecia bajo el [[Imperio romano]], fue sede de los reyes desde la [[Edad Media]] y estuvo ocupada durante la [[Segunda Guerra Mundial]].

== Geografía ==
La ciudad ocupa una amplia cuenca del norte de [[Francia]]. El [[Río Sena|Sena]] la divide en dos orillas y rodea sus islas más antiguas.

=== Clima ===
Los vientos del [[Atlántico]] suavizan el [[invierno]] y traen lluvias repartidas a lo largo de todo el año.

== Educación ==
En la [[Sorbona]], heredera de la [[universidad]] medieval, [[Marie Curie]] estudió [[física]] y más tarde fue profesora.

== Economía ==
Su región es una de las más ricas de [[Europa]], gracias a las finanzas, la moda, los artículos de lujo y el [[turismo]].

== Enlaces externos ==
* [https://commons.wikimedia.org/wiki/Category:Paris París en Wikimedia Commons]

[[Categoría:Ciudades de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Londres</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="874" xml:space="preserve">'''Londres''' (en inglés, {{lang|en|London}}) es la capital de [[Inglaterra]] y del Reino Unido. Tiene cerca de nueve millones de habitantes.&lt;ref&gt;Las cifras están redondeadas.&lt;/ref&gt;

== Historia ==
Fundada en tiempos del [[Imperio romano]], sufrió un gran incendio en 1666 y duros bombardeos en la [[Segunda Guerra Mundial]].

== Geografía ==
Se asienta en el sureste de [[Inglaterra]], en el valle del [[Río Támesis|Támesis]], por el que suben las mareas del [[mar del Norte]].

== Clima ==
La cercanía del [[océano Atlántico]] le da un clima templado, con [[invierno]]s húmedos en los que rara vez nieva.

== Economía ==
Tuvo el [[puerto]] más activo del mundo y hoy es una gran plaza financiera de [[Europa]], además de un destino del [[turismo]].

== Véase también ==
* [[Río Támesis]]

== Referencias ==
{{listaref}}

[[Categoría:Ciudades de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Praga</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="732" xml:space="preserve">{{Ficha de localidad
| nombre = Praga
| país = [[República Checa]]
}}
'''Praga''' (en checo, {{lang|cs|Praha}}) es la capital de la [[República Checa]] y de la región histórica de Bohemia, célebre por su castillo.

== Historia ==
Vivió su esplendor con Carlos IV, al final de la [[Edad Media]]. Su casco antiguo sobrevivió casi intacto a la [[Segunda Guerra Mundial]].

== Geografía ==
Está construida sobre varias colinas junto al Moldava, un [[río]] que desemboca en el [[Río Elba|Elba]] algo más al norte.

== Cultura ==
Aquí estrenó [[Mozart]] la [[ópera]] ''Don Giovanni'' en 1787, y aquí pasó [[Antonín Dvořák]] la mayor parte de su vida.

== Referencias ==
{{listaref}}

[[Categoría:Ciudades de Europa]]</text>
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
      <text bytes="763" xml:space="preserve">'''Budapest''' es la capital de Hungría y una de las mayores ciudades del [[Danubio]]. Surgió en 1873 de la unión de Buda, Óbuda y Pest.

== Historia ==
El [[Imperio romano]] levantó en este lugar la ciudad de Aquincum. Un largo asedio la dejó en ruinas al final de la [[Segunda Guerra Mundial]].

== Geografía ==
[[Archivo:Danube in Budapest.jpg|miniaturadeimagen|El [[Danubio]] a su paso por [[Budapest]]]]
El [[Danubio]] separa las colinas de Buda de la llanura de Pest. Muchos manantiales de [[agua]] caliente abastecen sus balnearios.

== Transporte ==
Su metro, inaugurado en 1896, es de los más antiguos de [[Europa]]. Hay trenes directos a [[Viena]] y a [[Praga]] todos los días.

== Referencias ==
{{listaref}}

[[Categoría:Ciudades de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Rin</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>6</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="996" xml:space="preserve">{{Ficha de río
| nombre = Rin
| desembocadura = [[Mar del Norte]]
}}
El '''Rin''' es un gran [[río]] de [[Europa]] occidental y una de las vías navegables con más tráfico de todo el mundo.

== Curso ==
Nace en los [[Alpes]] suizos, atraviesa el lago de Constanza y el oeste de [[Alemania]] y desemboca en el [[mar del Norte]].

== Afluentes ==
El Aar es el que más [[agua]] le aporta. Por la derecha recibe el Neckar y el Meno, y por la izquierda el Mosela, que viene de [[Francia]].

== Historia ==
Durante siglos fue frontera del [[Imperio romano]]. En la [[Edad Media]] se alzaron en sus orillas castillos para cobrar peajes.

== Fauna ==
La contaminación y las presas acabaron con el [[Salmo salar|salmón]], pero muchos [[Pez|peces]] han vuelto al mejorar la calidad del [[agua]].

== Véase también ==
* [[Danubio]]

== Referencias ==
{{listaref}}

== Enlaces externos ==
* [https://commons.wikimedia.org/wiki/Category:Rhine Rin en Wikimedia Commons]

[[Categoría:Ríos de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Danubio</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="937" xml:space="preserve">El '''Danubio''' es el segundo [[río]] más largo de [[Europa]], después del Volga. Pasa por diez países y termina en el mar Negro.

== Historia ==
Una cadena de fuertes defendía en su orilla el límite del [[Imperio romano]]. En la [[Edad Media]], los cruzados siguieron su valle hacia oriente.

== Recorrido ==
[[Archivo:Danube in Budapest.jpg|miniaturadeimagen|El [[Danubio]] a su paso por [[Budapest]]]]
Desde la Selva Negra, en [[Alemania]], corre hacia el este por [[Viena]] y [[Budapest]] hasta abrirse en un extenso delta.

== Afluentes ==
El Eno y el Drava le llevan el deshielo de los [[Alpes]], mientras que el Morava drena el este de la [[República Checa]].

== Navegación ==
Un canal lo une con el Meno y, por tanto, con el [[Rin]], de modo que las barcazas llegan a los [[puerto]]s del [[mar del Norte]].

== Véase también ==
* [[Rin]]
* [[Río Elba]]

== Referencias ==
{{listaref}}

[[Categoría:Ríos de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Río Elba</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="928" xml:space="preserve">{{Ficha de río
| nombre = río Elba
| desembocadura = [[Mar del Norte]]
}}
El '''río Elba''' es uno de los principales [[río]]s de [[Europa]] central. Recorre unos 1100 kilómetros, sobre todo hacia el noroeste.&lt;ref&gt;Las cifras están redondeadas.&lt;/ref&gt;

== Curso ==
Nace en las montañas del norte de la [[República Checa]], cruza [[Alemania]] pasando por Dresde y vierte sus aguas en el [[mar del Norte]].

== Afluentes ==
El mayor es el Moldava, que atraviesa [[Praga]]. Ya en [[Alemania]] se le unen, entre otros, el Saale y el Havel.

== Navegación ==
Los buques remontan el estuario hasta el [[puerto]] de [[Hamburgo]]. Río arriba, la falta de [[agua]] frena el tráfico en verano.

== Fauna ==
En los [[bosque]]s de ribera del curso medio vive el [[Castor fiber|castor]], y la [[Ciconia ciconia|cigüeña blanca]] busca alimento en los prados húmedos.

== Referencias ==
{{listaref}}

[[Categoría:Ríos de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Río Sena</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>9</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="685" xml:space="preserve">El '''río Sena''' es un [[río]] del norte de [[Francia]], de unos 780 kilómetros, cuyas riberas han inspirado a numerosos pintores.&lt;ref&gt;Las cifras están redondeadas.&lt;/ref&gt;

== Curso ==
Nace cerca de Dijon, pasa por [[París]] y serpentea por Normandía hasta el canal de la Mancha, un brazo del [[Atlántico]].

== Navegación ==
Las barcazas llevan grano a los [[puerto]]s de Ruan y El Havre, mientras que en la capital abundan los barcos dedicados al [[turismo]].

== Historia ==
Los vikingos lo remontaron a comienzos de la [[Edad Media]]. En el [[invierno]] de 1910, una crecida inundó buena parte de [[París]].

== Referencias ==
{{listaref}}

[[Categoría:Ríos de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Río Támesis</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>10</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="660" xml:space="preserve">El '''río Támesis''' es el principal [[río]] del sur de [[Inglaterra]]. Su tramo final está sujeto a las mareas y protegido por una barrera.

== Curso ==
Nace en los Cotswolds y fluye hacia el este por Oxford y [[Londres]] hasta formar un ancho estuario en el [[mar del Norte]].

== Historia ==
El primer puente de [[Londres]] fue obra del [[Imperio romano]]. Siglos después se celebraban ferias sobre el hielo en los [[invierno]]s más fríos.

== Fauna ==
Tras años de grave contaminación, vuelve a albergar muchos [[Pez|peces]], y la [[Lutra lutra|nutria]] ha regresado a su curso alto.

== Referencias ==
{{listaref}}

[[Categoría:Ríos de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Canis lupus</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="956" xml:space="preserve">{{Ficha de taxón
| nombre = lobo
| especie = Canis lupus
}}
El '''lobo''' (''Canis lupus'') es un [[mamífero]] carnívoro de la familia de los cánidos. Vive en manadas y es el antepasado del perro.

== Descripción ==
Mayor que el [[Vulpes vulpes|zorro]] y menor que el [[Ursus arctos|oso pardo]], tiene patas largas y mandíbulas fuertes. Su pelaje gris se vuelve más espeso en [[invierno]].

== Distribución y hábitat ==
Ocupa [[bosque]]s, estepas y tundras de [[Europa]], [[Asia]] y América del Norte, por lo general lejos de las ciudades.

== Alimentación ==
&lt;!-- Esta sección debe ser breve. --&gt;
Caza en grupo ciervos y otros [[mamífero]]s grandes, aunque también captura liebres, [[Castor fiber|castores]] y a veces [[Pez|peces]].

== Conservación ==
La persecución lo extinguió en [[Inglaterra]]. Gracias a la protección legal ha vuelto a [[Alemania]] y a los [[Alpes]].

== Referencias ==
{{listaref}}

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Vulpes vulpes</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="775" xml:space="preserve">El '''zorro rojo''' (''Vulpes vulpes'') es un [[mamífero]] de la familia de los cánidos, conocido por adaptarse a ambientes muy distintos.

== Características ==
Es más pequeño que el [[Canis lupus|lobo]] y tiene el pelo rojizo y una cola muy poblada, con la que se abriga en [[invierno]].

== Hábitat ==
Vive en montes y campos de [[Europa]] y de gran parte de [[Asia]], e incluso en ciudades tan grandes como [[Londres]].

== Alimentación ==
Come sobre todo ratones y otros [[mamífero]]s pequeños, además de aves, [[insecto]]s, lombrices y fruta caída.

== Reproducción ==
El celo tiene lugar en [[invierno]]. Las crías nacen en primavera en una madriguera, a menudo en el borde de un [[bosque]].

== Referencias ==
{{listaref}}

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Castor fiber</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>13</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="876" xml:space="preserve">{{Ficha de taxón
| nombre = castor europeo
| especie = Castor fiber
}}
El '''castor europeo''' (''Castor fiber'') es el mayor roedor autóctono de [[Europa]]. Derriba árboles y construye diques con sus ramas.

== Descripción ==
Este robusto [[mamífero]] tiene la cola plana, los pies palmeados y un pelaje denso que lo aísla del [[agua]] fría.

== Hábitat ==
Se instala en lagos y [[río]]s lentos rodeados de [[bosque]], desde el oeste de Europa hasta el interior de [[Asia]].

== Dieta ==
Solo come plantas, nunca [[Pez|peces]]. Antes del [[invierno]] almacena ramas bajo el [[agua]], cerca de su refugio.

== Conservación ==
La caza dejó muy pocas colonias, una de ellas en el [[Río Elba|Elba]]. Después fue reintroducido en [[Austria]] y en [[Inglaterra]].

== Véase también ==
* [[Lutra lutra]]

== Referencias ==
{{listaref}}

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Ursus arctos</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>14</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="967" xml:space="preserve">{{Ficha de taxón
| nombre = oso pardo
| especie = Ursus arctos
}}
El '''oso pardo''' (''Ursus arctos'') es un gran [[mamífero]] del hemisferio norte. Los adultos viven solos casi todo el año.

== Descripción ==
Es uno de los mayores carnívoros de [[Europa]], mucho más pesado que el [[Canis lupus|lobo]], con largas garras y una joroba sobre los hombros.

== Distribución y hábitat ==
La mayoría habita en los [[bosque]]s de [[Asia]] y América del Norte. En los [[Alpes]] queda una población pequeña.

== Comportamiento ==
Acumula grasa en otoño y pasa el [[invierno]] dormido en una osera, sin probar comida ni [[agua]] durante meses.

== Alimentación ==
Es omnívoro y busca bayas, raíces e [[insecto]]s. En algunos [[río]]s atrapa [[Pez|peces]] que suben a desovar.

== Referencias ==
{{listaref}}

== Enlaces externos ==
* [https://commons.wikimedia.org/wiki/Category:Ursus_arctos Ursus arctos en Wikimedia Commons]

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Lutra lutra</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="702" xml:space="preserve">La '''nutria europea''' (''Lutra lutra'') es un [[mamífero]] semiacuático de la familia de los mustélidos, de costumbres nocturnas.

== Descripción ==
Su cuerpo esbelto la hace muy ágil en el [[agua]]. A diferencia del [[Castor fiber|castor]], tiene la cola larga y acabada en punta.

== Hábitat ==
Vive en [[río]]s limpios, lagos y costas de [[Europa]] y [[Asia]], siempre que las orillas le ofrezcan refugio.

== Alimentación ==
Se alimenta de [[Pez|peces]], como anguilas y [[Salmo salar|salmones]] jóvenes, y también de ranas, cangrejos y pequeños [[mamífero]]s.

== Véase también ==
* [[Castor fiber]]
* [[Salmo salar]]

== Referencias ==
{{listaref}}

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Salmo salar</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>16</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="605" xml:space="preserve">El '''salmón del Atlántico''' (''Salmo salar'') es un [[pez]] migratorio que nace en [[agua]] dulce y completa su crecimiento en el mar.

== Distribución ==
Habita en el norte del [[océano Atlántico]] y en ríos de [[Europa]] y América del Norte. Antaño abundaba en el [[Rin]].

== Reproducción ==
Los adultos regresan al [[río]] donde nacieron y entierran sus huevos en la grava en otoño o a principios del [[invierno]].

== Alimentación ==
De joven come larvas de [[insecto]]s en los arroyos. Ya en el mar persigue crustáceos, calamares y otros [[Pez|peces]].

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Ciconia ciconia</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>17</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="622" xml:space="preserve">La '''cigüeña blanca''' (''Ciconia ciconia'') es un ave zancuda de pico rojo que anida en torres y tejados de buena parte de [[Europa]].

== Hábitat ==
Prefiere los prados húmedos y los valles abiertos de [[río]]s como el [[Río Elba|Elba]], y evita los [[bosque]]s cerrados.

== Migración ==
La mayoría pasa el [[invierno]] en África. Como planea con el aire caliente, evita los trayectos largos sobre el [[agua]].

== Alimentación ==
Camina despacio por la hierba en busca de ranas, [[insecto]]s grandes, pequeños [[mamífero]]s y algún [[pez]].

== Referencias ==
{{listaref}}

[[Categoría:Fauna de Europa]]</text>
    </revision>
  </page>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>18</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="981" xml:space="preserve">{{Ficha de persona
| nombre = Marie Curie
| nacimiento = 1867
}}
'''Marie Curie''' (1867-1934) fue una física y química polaca, afincada en [[Francia]], pionera en el estudio de la radiactividad.&lt;ref name="dates"&gt;Fechas según el calendario gregoriano.&lt;/ref&gt;

== Biografía ==
Nacida en Varsovia, se trasladó a [[París]] en 1891 para estudiar [[física]] y llegó a ser la primera profesora de su [[universidad]].

== Investigación ==
Junto a su marido, Pierre, descubrió el polonio y el radio en un cobertizo de [[París]] y abrió el camino a la [[física]] nuclear.

== Premios ==
Compartió el [[Premio Nobel]] de [[Física]] en 1903 y ganó el de Química en 1911. La [[Royal Society]] concedió al matrimonio la Medalla Davy.

== Legado ==
El instituto que fundó en [[París]] sigue investigando el cáncer. En 1995, [[Francia]] trasladó sus restos al Panteón.

== Véase también ==
* [[Albert Einstein]]

== Referencias ==
{{listaref}}

[[Categoría:Científicos]]</text>
    </revision>
  </page>
  <page>
    <title>Albert Einstein</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>19</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="896" xml:space="preserve">{{Ficha de persona
| nombre = Albert Einstein
| nacimiento = 1879
}}
'''Albert Einstein''' (1879-1955) fue un físico teórico nacido en [[Alemania]], conocido sobre todo por la teoría de la relatividad.

== Biografía ==
Trabajó en la oficina de patentes de Berna antes de enseñar en las [[universidad]]es de Zúrich, [[Praga]] y Berlín.

=== Exilio ===
En 1933 dejó [[Europa]] para instalarse en Princeton. Ni siquiera tras la [[Segunda Guerra Mundial]] quiso volver a [[Alemania]].

== Obra ==
Sus artículos de 1905 transformaron la [[física]]. En 1919, astrónomos de [[Inglaterra]] confirmaron que la gravedad desvía la luz.

== Premios ==
Obtuvo el [[Premio Nobel]] de [[Física]] de 1921 por explicar el efecto fotoeléctrico, y en 1925 la Medalla Copley de la [[Royal Society]].

== Véase también ==
* [[Marie Curie]]

== Referencias ==
{{listaref}}

[[Categoría:Científicos]]</text>
    </revision>
  </page>
  <page>
    <title>Charles Darwin</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>20</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="873" xml:space="preserve">'''Charles Darwin''' (1809-1882) fue un naturalista de [[Inglaterra]] que explicó la evolución de las especies por selección natural.&lt;ref name="dates"&gt;Fechas según el calendario gregoriano.&lt;/ref&gt;

== Biografía ==
Al dejar la [[universidad]] cruzó el [[Atlántico]] en el ''Beagle'' y dio la vuelta al mundo. Después se estableció cerca de [[Londres]].

== Obras ==
''El origen de las especies'' se publicó en [[Londres]] en 1859. También escribió sobre la polinización de las orquídeas por los [[insecto]]s.

== Premios y distinciones ==
La [[Royal Society]] le otorgó la Medalla Real en 1853 y la Copley en 1864, y su antigua [[universidad]] lo nombró doctor honoris causa.

== Referencias ==
{{listaref}}

== Enlaces externos ==
* [https://commons.wikimedia.org/wiki/Category:Charles_Darwin Charles Darwin en Wikimedia Commons]

[[Categoría:Científicos]]</text>
    </revision>
  </page>
  <page>
    <title>Wolfgang Amadeus Mozart</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>21</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="813" xml:space="preserve">{{Ficha de persona
| nombre = Wolfgang Amadeus Mozart
| nacimiento = 1756
}}
'''Wolfgang Amadeus Mozart''' (1756-1791) fue un compositor y pianista del clasicismo, nacido en Salzburgo, en la actual [[Austria]].

== Biografía ==
Niño prodigio, tocó en las cortes de [[París]] y [[Londres]]. En 1781 se instaló en [[Viena]], donde murió a los 35 años.

== Obras ==
Dejó más de seiscientas obras, entre ellas [[sinfonía]]s, conciertos para [[piano]] y [[ópera]]s como ''La flauta mágica''.&lt;ref&gt;Las cifras están redondeadas.&lt;/ref&gt;

== Legado ==
Su música influyó mucho en [[Beethoven]]. Su casa natal es hoy uno de los grandes reclamos del [[turismo]] en [[Austria]].

== Véase también ==
* [[Ludwig van Beethoven]]
* [[Antonín Dvořák]]

== Referencias ==
{{listaref}}

[[Categoría:Compositores]]</text>
    </revision>
  </page>
  <page>
    <title>Ludwig van Beethoven</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>22</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="927" xml:space="preserve">'''Ludwig van Beethoven''' (1770-1827) fue un compositor y pianista de [[Alemania]] cuya obra enlaza el clasicismo con el romanticismo.&lt;ref name="dates"&gt;Fechas según el calendario gregoriano.&lt;/ref&gt;

== Vida ==
Nació en Bonn, a orillas del [[Rin]], y se mudó a [[Viena]] en 1792. Siguió componiendo aun después de quedarse casi sordo.

== Obras ==
Escribió nueve [[sinfonía]]s, 32 sonatas para [[piano]], dieciséis cuartetos de cuerda y una sola [[ópera]], ''Fidelio''.

{| class="wikitable"
! Género !! Número
|-
| [[Sinfonía]] || 9
|-
| [[Ópera]] || 1
|}

== Legado ==
La ''Oda a la alegría'' de su última [[sinfonía]] es el himno de [[Europa]]. De él aprendieron compositores como [[Antonín Dvořák|Dvořák]].

== Referencias ==
{{listaref}}

== Enlaces externos ==
* [https://commons.wikimedia.org/wiki/Category:Ludwig_van_Beethoven Ludwig van Beethoven en Wikimedia Commons]

[[Categoría:Compositores]]</text>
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
      <text bytes="41" xml:space="preserve">#REDIRECCIÓN [[Wolfgang Amadeus Mozart]]</text>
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
      <text bytes="38" xml:space="preserve">#REDIRECCIÓN [[Ludwig van Beethoven]]</text>
    </revision>
  </page>
  <page>
    <title>Atlántico</title>
    <ns>0</ns>
    <id>25</id>
    <redirect title="Océano Atlántico" />
    <revision>
      <id>25</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="36" xml:space="preserve">#REDIRECCIÓN [[Océano Atlántico]]</text>
    </revision>
  </page>
  <page>
    <title>Mamífero</title>
    <ns>0</ns>
    <id>26</id>
    <redirect title="Mammalia" />
    <revision>
      <id>26</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" xml:space="preserve">#REDIRECCIÓN [[Mammalia]]</text>
    </revision>
  </page>
  <page>
    <title>Insecto</title>
    <ns>0</ns>
    <id>27</id>
    <redirect title="Insecta" />
    <revision>
      <id>27</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="25" xml:space="preserve">#REDIRECCIÓN [[Insecta]]</text>
    </revision>
  </page>
  <page>
    <title>Darwin (desambiguación)</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>28</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="195" xml:space="preserve">'''Darwin''' puede referirse a:
* [[Charles Darwin]] (1809-1882), naturalista;
* Darwin, ciudad del norte de Australia;
* la Medalla Darwin, que concede la [[Royal Society]].

{{desambiguación}}</text>
    </revision>
  </page>
  <page>
    <title>Plantilla:Listaref</title>
    <ns>10</ns>
    <id>29</id>
    <revision>
      <id>29</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="99" xml:space="preserve">&lt;div class="listaref"&gt;&lt;references /&gt;&lt;/div&gt;&lt;noinclude&gt;Muestra las notas de un artículo.&lt;/noinclude&gt;</text>
    </revision>
  </page>
  <page>
    <title>Categoría:Ríos de Europa</title>
    <ns>14</ns>
    <id>30</id>
    <revision>
      <id>30</id>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="68" xml:space="preserve">Esta categoría reúne artículos sobre los [[río]]s de [[Europa]].</text>
    </revision>
  </page>
</mediawiki>
