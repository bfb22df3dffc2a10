// One query a line. Each must give the same rows in both stores, and at least one row.
// Rows are compared in order if the last RETURN has an ORDER BY.

// The whole graph
MATCH (n) RETURN count(n)
MATCH ()-[r]->() RETURN count(r)
MATCH ()-[r]-() RETURN count(r), count(DISTINCT r)
MATCH (n) RETURN n
MATCH ()-[r]->() RETURN r
MATCH (n) RETURN labels(n), labels(n)[0], count(*)
MATCH (a)-[r]->(b) RETURN labels(a), type(r), labels(b), count(*)
MATCH (n) RETURN n.id, n.year, n.hedged, n.type, n.nothing, n.Name
MATCH ()-[r]->() RETURN r.support, r.role, r.count, count(*)
MATCH (n) RETURN properties(n), n {.*} AS every, n {.id, kind: labels(n)}, n['id']
MATCH (d:Document)-[m]->(c) WITH * RETURN *

// Labels and types
MATCH (g:Gene) RETURN g.name
MATCH (n:Gene|Drug|Document) RETURN n.id
MATCH (n:Concept:Disease) RETURN n.id
MATCH (n:Concept&!(Disease|Gene)) RETURN n.id
MATCH (n) WHERE n:BiologicalProcess OR n:Event RETURN n.id, n:Event
MATCH (n) WHERE 'Gene' IN labels(n) RETURN count(*)
MATCH (n:concept) RETURN count(n)
MATCH (n:Concept:Document) RETURN count(n)
MATCH (a:Concept) MATCH (a:Document) RETURN count(*)
MATCH (a) WITH a MATCH (a:Drug)-->(b:Disease) RETURN a.id, b.id
MATCH ()-[r:treats]->() RETURN count(r)
MATCH ()-[r:PREVENTS]->() RETURN count(r), sum(r.support), collect(r.documents)
MATCH (a)-[r:TREATS|INHIBITS|NO_SUCH]->(b) RETURN a.name, type(r), b.name
MATCH (a:Concept)-[r:!MENTIONS]-(b) RETURN type(r), count(*)
MATCH (a)-[r]->(b) WHERE type(r) STARTS WITH 'IN' RETURN a.id, b.id, r.support
match (`my node`:Gene) return `my node`.name, COUNT( * ), `my node`;

// No relationship twice in a MATCH
MATCH (a {name: 'Aspirin'})<-[:MENTIONS]-(d)-[:MENTIONS]->(b) RETURN b.name, count(d)
MATCH (a)<-[:MENTIONS]-(d), (d)-[:MENTIONS]->(b) RETURN a.id, b.id, count(*)
MATCH (a)<-[:MENTIONS]-(d) MATCH (d)-[:MENTIONS]->(b) RETURN a.id, b.id, count(*)
MATCH (a)-[:BROADER]->(b), (c)-[:BROADER]->(d) RETURN a.id, c.id
MATCH (a:Concept)--(b:Concept)--(c:Concept) RETURN a.id, c.id, count(*)
MATCH (a:Concept)-->(b)-->(c)-->(a) RETURN a.id, b.id, c.id
MATCH (a)-[r:BROADER]-(b)-[:BROADER*1..3]-(c) RETURN a.id, b.id, c.id
MATCH (a:Concept) WHERE (a)<-[:MENTIONS]-()-[:MENTIONS]->(a) RETURN count(a)

// Conditions between hops
MATCH (a)<-[r:BROADER]-(b), (b)<-[s]-(c:Disease) WHERE s.support > 0 RETURN a.id, b.id, c.id, type(s)
MATCH (a)<-[r]-(b), (a)-[s]-(c) WHERE 'Review' IN b.publication_types AND coalesce(r.role, 'text') = 'text' RETURN b.id, sum(a.documents)

// Direction and loops
MATCH (a)-[r:STIMULATES]-(b) RETURN a.id, b.id, r, startNode(r).name, endNode(r)
MATCH (a)-[r]-(a) RETURN a.id, type(r)
MATCH (a)-[r]->(a) RETURN a.id, type(r)
MATCH (a:Gene)<-->(b) RETURN a.id, b.id
MATCH ()-[r:TREATS]-() WHERE startNode(r).name = 'Aspirin' RETURN r.support
MATCH ()-[r:TREATS]->() WITH r MATCH (a)-[s]-(b) WHERE s = r RETURN a.id, b.id

// Variable lengths and paths
MATCH (a)-[:BROADER*]->(b) RETURN a.id, b.id
MATCH (a)-[:BROADER*0..]->(b {name: 'Cardiovascular Diseases'}) RETURN a.name
MATCH p = (a:Disease)<-[r:BROADER*0..2]-(b) RETURN p, r, length(p)
MATCH p = (a)-[r:BROADER*2]->(b {name: 'Cardiovascular Diseases'}) RETURN p, r
MATCH p = (:Drug)-[:TREATS|INHIBITS|STIMULATES*..3]-(b) RETURN [n IN nodes(p) | n.name], [r IN relationships(p) | type(r)]
MATCH (a:Concept)-[:TREATS|STIMULATES*]->(a) RETURN a.id, count(*)
MATCH (a:Drug)-[*1..2 {sign: -1}]->(b) RETURN DISTINCT a.name, b.name
MATCH p = (a:Drug)-[*2]->(b) WHERE all(r IN relationships(p) WHERE r.support > 0) RETURN b.id, reduce(s = 1, r IN relationships(p) | s * r.sign)
MATCH (a)-[:BROADER]->{1,2}(b) RETURN a.id, b.id
MATCH (a:Drug)-[r WHERE r.support > 0]->{,2}(b) RETURN a.id, b.id
MATCH (a)-[:BROADER]->+(b) RETURN a.id, b.id
MATCH p = (d:Document)-[:MENTIONS]->()-[:BROADER*0..]->(:Disease)<-[:TREATS]-() RETURN d.id, length(p), last(nodes(p)).name
MATCH (e:Event)-[:ARGUMENT*]->(c:Concept) RETURN e.id, c.id
MATCH p = (a:Gene) RETURN p, length(p)
MATCH (a:Drug), (b:Disease), p = shortestPath((a)-[*]-(b)) RETURN a.id, b.id, length(p)
MATCH p = allShortestPaths((a:Gene)-[:MENTIONS*..4]-(b:Disease)) RETURN p
MATCH (a:Concept), (b:Concept) WHERE a <> b MATCH p = shortestPath((a)-[:BROADER|TREATS*]->(b)) RETURN a.id, b.id, length(p)

// OPTIONAL MATCH
MATCH (a:Concept) OPTIONAL MATCH p = (a)-[r:BROADER]->(b) RETURN a.id, type(r), labels(b), b, r, p, length(p), b:Disease, b {.id} AS map, b {.*} AS every
MATCH (a:Concept) OPTIONAL MATCH (a)-[r:TREATS]->(b) WHERE r.support > 0 AND a.documents > 5 RETURN a.id, count(b), count(*), sum(r.support)
MATCH (a:Concept) OPTIONAL MATCH (a)-[:BROADER]->(b) OPTIONAL MATCH (b)-[:BROADER]->(c) RETURN a.id, b.id, c.id
MATCH (a:Concept) OPTIONAL MATCH (a)-[:BROADER]->(b) WITH a, b MATCH (b) RETURN count(*)
MATCH (a:Concept) OPTIONAL MATCH (a)-[:BROADER*]->(b) WITH a, b WHERE b IS NULL RETURN a.id
MATCH (:Document)-->(a) OPTIONAL MATCH (a:Drug)-->(b) RETURN count(*), count(b)
OPTIONAL MATCH (a:Concept {name: 'nothing'}) RETURN a, a.name

// Subqueries
MATCH (a:Concept) WHERE NOT (a)-[:TREATS]->() RETURN a.id
MATCH (a:Drug)-[:INHIBITS]->(b)--(c:Disease) WHERE NOT EXISTS { MATCH (a)-[:TREATS]->(c) } RETURN DISTINCT a.name, c.name
MATCH (a:Concept), (c:Concept) WHERE a.id < c.id AND NOT EXISTS { (a)<-[:MENTIONS]-()-[:MENTIONS]->(c) } RETURN a.id, c.id
MATCH (a:Concept) RETURN a.id, COUNT { (a)--() } AS degree, exists((a)-[:BROADER]->()) ORDER BY degree DESC, a.id
MATCH (a:Concept) RETURN a.id, size([(a)-[r]->(b) WHERE r.support > 0 | b.name]), size([p = (a)<--() | p])
MATCH (a:Concept) RETURN a.id, COLLECT { MATCH (a)<--(d:Document) RETURN d.id ORDER BY d.year, d.id LIMIT 2 }
MATCH (d:Document) WHERE EXISTS { MATCH (d)-->(c) WHERE c.first_year = d.year AND EXISTS { (c)-[:TREATS]-() } } RETURN d.id
MATCH (a:Concept) RETURN a.type, sum(COUNT { MATCH (a)<--(d:Document) RETURN DISTINCT d.layer })
MATCH (a:Concept) RETURN a.id ORDER BY COUNT { (a)<-[:SUBJECT]-() }, a.id
MATCH (a:Concept) RETURN a.id, COLLECT { MATCH (a)<-[:MENTIONS]-(d) RETURN DISTINCT d.year ORDER BY d.year DESC SKIP 1 LIMIT 2 }
MATCH (a:Concept) RETURN a.id, COLLECT { MATCH (a)-[r:TREATS]->() RETURN sum(r.support) }, COUNT { MATCH (a)--(b) RETURN b.type, count(*) }
MATCH (a:Concept) RETURN a.id, COUNT { OPTIONAL MATCH (a)-[:BROADER]->(b) }, COUNT { UNWIND a.synonyms AS s MATCH (d:Document) WHERE size(s) > 3 }
MATCH (a:Concept) WITH a ORDER BY a.id LIMIT 6 WHERE EXISTS { (a)-[:TREATS]-() } RETURN a.id

// Aggregation
MATCH (a)--(b)--(c) RETURN labels(b)[0], count(*), count(c.year), count(DISTINCT a), min(c.name), max(a.year), sum(c.year), avg(a.first_year)
MATCH (a)-[r]-(b) RETURN a.id, b.id, type(r) ORDER BY b.year DESC, a.id, type(r) DESC, b.id LIMIT 7
MATCH (a)-[r]-(b) RETURN DISTINCT r.layers, a.hedged, b.synonyms
MATCH (c:Concept) WITH c ORDER BY c.name DESC RETURN collect(DISTINCT c.type), collect(c.documents)
UNWIND [0.0, -0.0, 0.5] AS x RETURN toString(1 / x)
UNWIND [1, 1.0, 1] AS x RETURN x, x / 2
MATCH (d:Document) WHERE d.year > 3000 RETURN count(*), sum(d.year), collect(d.id), avg(d.year), min(d.year), stDev(d.year), percentileCont(d.year, 0.5)
MATCH (d:Document) RETURN d.journal, count(*), count(d.year), count(DISTINCT d.year), sum(DISTINCT d.year), avg(d.year), max(d.title)
MATCH (d:Document) RETURN stDev(d.year), stDevP(d.year), percentileCont(d.year, 0.45), percentileCont(d.year, 0.5), percentileDisc(d.year, 0.5), percentileDisc(d.year, 1)
MATCH (d:Document) RETURN d.publication_types, d.year / 10 * 10 AS decade, count(*)
MATCH (c:Claim) RETURN c.predicate, 100 * sum(CASE WHEN c.negated THEN 1 ELSE 0 END) / count(*), sum(c.confidence)
MATCH (c:Concept)<-[m:MENTIONS]-() RETURN c, c.documents + sum(m.count), {name: c.name, n: count(*)}
MATCH (c:Concept)<--(d:Document) WITH c, d ORDER BY d.year DESC, d.id RETURN c.name, collect(d.id)[..3]
MATCH (c:Concept)<--(d:Document) WITH c, count(d) AS n WHERE n > 5 MATCH (c)-[r]->(x) RETURN c.name, n, count(r)
MATCH (c:Concept)<--(d:Document) WITH DISTINCT c RETURN count(*)
MATCH (c:Concept)<--(d:Document) WITH c.type AS type SKIP 3 RETURN count(*)
MATCH (:Drug)-->(b) WITH collect(DISTINCT b) AS targets MATCH (x:Concept) WHERE NOT x IN targets RETURN x.id
MATCH (a:Drug) WITH collect(a) AS drugs UNWIND drugs AS x MATCH (x)-[r]->(y) RETURN x.name, type(r), y.name
UNWIND [1, 1.0, true, '1', null, [1], [1.0]] AS x RETURN count(DISTINCT x), min(x), max([x])

// Order and scope
MATCH (d:Document) RETURN d.id, d.year ORDER BY d.year, d.id
MATCH (d:Document) RETURN d.id ORDER BY d.year DESC, d.journal, d.id SKIP 2 LIMIT 9
MATCH (d:Document) RETURN DISTINCT d.publication_types ORDER BY d.publication_types
MATCH (s:Concept) RETURN s.id AS s ORDER BY s
MATCH (s:Concept) RETURN s.type, count(*) ORDER BY count(*) DESC, s.type
MATCH (s:Concept) RETURN s.name AS name ORDER BY toLower(s.name) DESC
MATCH (s:Concept) WITH s.name AS name WHERE s.documents > 5 RETURN name
MATCH (s:Concept) WITH s ORDER BY s.id LIMIT 4 WHERE s.type = 'drug' RETURN s.id
MATCH (a)-[:BROADER]->(b) WITH a AS b, b AS a RETURN a.id, b.id
MATCH (a:Gene) WITH count(a) AS n MATCH (a:Drug) RETURN n, a.id
UNWIND [1, 2, 3] AS x WITH -x AS x RETURN x ORDER BY -x
UNWIND [2, 'b', null, true, [1], 1.5, {a: 1}, 'B', [], false, [null]] AS x RETURN x ORDER BY x
MATCH (a:Gene) RETURN a.type AS t UNION MATCH (a:Concept) RETURN a.type AS t
MATCH (a:Gene) RETURN a.type AS t UNION ALL MATCH (d:Document) RETURN d.year AS t
MATCH (a:Concept) RETURN a.name AS s ORDER BY [s IN ['x'] | a.name]

// Conditions, joins on values and parameters
MATCH (c:Concept) WHERE toLower(c.name) CONTAINS 'dis' OR 'ASA' IN c.synonyms RETURN c.name
MATCH (c:Concept) WHERE any(s IN c.synonyms WHERE s =~ '(?i)cox-\\d') RETURN c.name
MATCH (c:Concept WHERE size(c.synonyms) = 0) RETURN c.name
MATCH (d:Document) WHERE NOT d.year > 1990 RETURN d.id
MATCH (d:Document) WHERE 1985 <= d.year < 2000 AND d.journal IS NULL AND NOT d.retracted RETURN d.id
MATCH (d:Document) WHERE d.year = '1985' OR d.year > '1' RETURN count(*)
MATCH (d:Document {year: 1985.0}) RETURN d.id
MATCH (d:Document {year: null}) RETURN count(*)
MATCH ()-[r]->() WHERE 'known' IN r.documents AND r.confidence > 0.5 RETURN r.layers, type(r)
MATCH (a:Document), (b:Document) WHERE a.year = b.year AND a.layer = b.layer AND a <> b RETURN a.id, b.id
MATCH (a:Concept {name: $name}), (d:Document) WHERE d.year IN $years RETURN a.id, d.id ORDER BY d.id LIMIT $n
UNWIND ['aspirin', 'LIPIDS', null, 'aspirin'] AS n MATCH (c:Concept) WHERE toLower(c.name) = toLower(n) RETURN n, c.id
MATCH (k:Claim)-[:SUBJECT]->(s), (k)-[:OBJECT]->(o), (k)-[:STATED_IN]->(d), (s)-[r]->(o) WHERE type(r) = k.predicate RETURN k.id, d.year, r.support
MATCH (c:Concept) WHERE c.name = $odd RETURN c.name, size(c.name), $map.a, $nothing, $years[0]
MATCH (n) RETURN n.id, n.name < 'L', n.year >= 1986, n.hedged = false, n.hedged < true, n.confidence > 0.5, NOT n.negated OR n.year < 1990, n.name STARTS WITH '', n.name CONTAINS '.', n.name ENDS WITH n.name, toUpper(n.name), toLower(n.name)
MATCH (n) RETURN n.id, n.type IN ['drug', 'gene'], n.type IN ['drug', null], n.type IN [], n.year IN ['1985'], 'ASA' IN n.synonyms, '' IN n.synonyms, n.journal IN n.synonyms, null IN n.synonyms
MATCH (a:Drug) WITH collect(a) AS drugs MATCH (d:Document) OPTIONAL MATCH (d)-->(c:Drug|Gene) RETURN d.id, c.id, c IN drugs, c = d, c <> drugs[0] OR true, c:Drug, c IS NULL
MATCH (c:Concept) WHERE c.documents > 0 AND (c.documents = 1 OR 9 / (c.documents - 1) > 0) RETURN c.id
MATCH (c:Concept)-[r]->(b) UNWIND [c, r, null] AS x RETURN x.id, x.documents, count(*)
MATCH (a:Drug) UNWIND [a, 1] AS x WITH x WHERE x <> 1 MATCH (x)-[:TREATS]-(b) RETURN b.id
MATCH (c:Concept) RETURN [c IN c.synonyms | size(c)], [x IN [{name: 1}] | [c.name, x.name]], [c IN [{name: 1}] | c.name]
UNWIND [1985, 1999.0, '1986', null] AS y MATCH (d:Document {year: y}) RETURN y, d.id

// Expressions
RETURN 'IL-1β' =~ '.*\\bIL-1\\b.*', 'IL-1 b' =~ '.*\\bIL-1\\b.*', '[' =~ '[a\\[]', 'a\\b' =~ 'a\\\\b', 'a\nb' =~ 'a.b', trim('\u00a0a\u2003'), split('', '')
RETURN -(0.0), round(-0.04, 1), round(0.49999999999999994), toFloat('1d'), toString(toFloat('NaN')), toInteger('1_0'), toBoolean(' TRUE'), toBoolean('x'), toBoolean(2)
MATCH (a:Concept) RETURN a.id, any(x IN [a] WHERE x:Gene|Drug), [a IN [a.id]], [a.id IN ['x'], 2]
RETURN 7 / 2, -7 / 2, -7 % 2, 7 % -2, 7.5 % 2, 7.0 / 2, 2 ^ 3, -2 ^ 2, 2 ^ 3 ^ 2, 1 + 2 * 3, 1e3, .5, 1 - -1
RETURN toString(1.0 / 0), toString(0.0 / 0), toString(sqrt(-1)), toString(log(0)), 0.0 / 0 = 0.0 / 0, 0.0 / 0 < 1
RETURN round(2.5), round(-2.5), round(-2.5, 0), round(2.675, 2), round(-1.25, 1), round(3), floor(2), ceil(2.1), sign(-2.5), abs(-2), log10(100), exp(1), pi()
RETURN 1 IN [2, null], null IN [1], null IN [], 'a' IN ['b', null], 1 IN [1.0], true IN [1], [1] IN [[1]], 1 IN null
RETURN 1 = '1', 1 = true, 1 < 'a', 'a' < 'B', false < true, [1, null] = [1, null], [1, null] = [2, null], [1] < [1, 2], [1, null] < [1, 2], {a: 1} = {a: 1.0}, null = null
RETURN true AND null, false AND null, null AND true, true OR null, false OR null, true XOR null, NOT null, NOT 1 = 2, null IS NULL = true
RETURN 'a' + 1, 1.5 + 'a', 'a' + null, [1] + 2, 0 + [1], [1] + [2], [1] + null
WITH [1, 2, 3] AS l RETURN l[0], l[-1], l[3], l[null], l[1..], l[..-1], l[2..1], l[-9..9], l[null..], head([]), last(l), tail(l), reverse(l)
RETURN range(1, 3), range(3, 1), range(5, 0, -2), [x IN range(1, 6) WHERE x % 2 = 0 | x * x], [x IN null | x], [x IN [1, null] WHERE x > 0]
RETURN any(x IN [1, null] WHERE x = 2), all(x IN [1, null] WHERE x = 1), none(x IN [] WHERE true), single(x IN [1, 1, null] WHERE x = 1), single(x IN [1, null] WHERE x = 1)
MATCH (c:Concept) RETURN [s IN c.synonyms | c.name + s], reduce(t = '', s IN c.synonyms | t + s), isEmpty(c.xrefs), c.synonyms[0]
MATCH p = (:Document)-->() RETURN DISTINCT [n IN nodes(p) WHERE n:Gene | n.name]
RETURN substring('abcβ😀', 1), substring('abc', 1, 1), substring('abc', 9), left('abc', 9), right('a😀c', 2), right('abc', 0), reverse('aβ😀'), toUpper('ß'), toLower('İΣ')
RETURN split('a,,b,', ','), split('', ','), split('ab', ''), replace('aaa', 'a', 'b'), replace('ab', '', '-'), trim(' \ta\n'), ltrim(' a '), rtrim(' a ')
RETURN 'a' CONTAINS '', 1 CONTAINS 'a', 'ab' =~ 'a', 'β' =~ '\\w', 'É' =~ '(?i)é', '1' =~ '\d', 'a' =~ '(?=a)a', 'a' STARTS WITH null
RETURN 'it\'s', "a \"b\"", '\u00e9\uD83D\uDE00', 'a\\n', 'CREATE // not a comment' /* a comment */, 1 AS `a``b`
RETURN toString(1), toString(1.0), toString(1e7), toString(-1.5e-4), toString(true), toInteger(-2.7), toInteger('2.7'), toInteger('x'), toInteger(' 1'), toInteger(true), toFloat('1e2'), toFloat(' 1'), toFloat(''), toFloat(1)
UNWIND [0, 1, null] AS x RETURN CASE x WHEN null THEN 'null' WHEN 1 THEN 'one' END, CASE WHEN x = 0 THEN 0 ELSE 1 / x END, coalesce(x, 9), nullIf(x, 1)
UNWIND 1 AS x UNWIND [[1, 2], null, []] AS l UNWIND l AS y RETURN x, y
WITH {b: 1, a: null} AS m, 2 AS count RETURN m.a, m['b'], m.c, m {.b, count, z: 3}, (count), (count)-(1), (count)<-1, (count + 1) * 2
