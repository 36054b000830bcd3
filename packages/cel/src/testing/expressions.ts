const lines = (text) =>
  text.raw[0]
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const each = (values, ...forms) =>
  values.flatMap((value) => forms.map((form) => form.replaceAll("_X_", JSON.stringify(value))));

const formats =
  `dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix
  dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime`.split(/\s+/);

/** Expressions that a server refuses to compile. */
export const faulty = lines`
  [1].sort()
  lists.range(1)
  cel.bind(x, 1, x == 1)
  [1].existsOne(v, true)
  self.nested.inner == self.nested.other
  self.nope
  self.?nope
  self.s.x
  self.i.all(x, true)
  self.ports.all(x, 1)
  self.ports.all(x.y, true)
  self.ports.map(1, 2)
  self.ports.filter(p, p)
  self.ports.exists_one(p, 1)
  self.ports.all(x, x, true)
  self.?s.optMap(1, 2)
  has(self)
  self.i ==
  self.i 1
  self.i 1 2
  (self.i
  [1, 2
  true ? 1
  self.
  1 + * 2
  [1, 'a']
  {1: 1, 'a': 2}
  [1, self.either]
  self.s.matches('(')
  matches(self.s, '(')
  size(self.s.find('a{2,1}')) > 0
  size(self.s.findAll('[z-a]')) > 0
  size(self.s.find('(?=a)')) > 0
  size(self.s.find('a**')) > 0
  size(self.s.find(r'\8')) > 0
  duration('x')
  timestamp('2024-02-30T00:00:00Z')
  size([int('x')]) > 0
  '%d'.format(['a'])
  '%d %d'.format([1])
  '%d'.format([1, 2])
  '%z'.format([1])
  '%s'.format([[1, {'a': self.?s}]])
  '%f'.format([1])
  self.i == null
  self.words == null
  1 == 1.0
  self.i ? true : false
  self.i && true
  Foo{a: 1}
  quantity('1').sign()
  99999999999999999999
  1e999
  [?1]
  var
  'é😀' + 1
  self.time + 1
  self.wait + 1
  format.uri() + 1
  ip('::1').x
  self.words['a']
  duration(1)
  -self.wait
  self.embedded.spec
`;

/** Expressions whose value, estimated cost and actual cost are all compared. */
export const costed = lines`
  self.i + 1
  self.namespace == 'a rather long literal'
  self.i == 7 && self.b || self.d > 1
  self.b ? self.s : self.long
  (self.b ? self.nested : self.nested).inner.value
  self.s + self.long
  self.s == self.long
  self.long < self.long
  self.choice == self.long
  self.either == self.long
  self.either + 'abcdefghijklmnopqrstuvwxyz'
  self.bytes + self.bytes == b'a'
  self.wait == self.wait && self.time == self.day
  has(self.absent) || has(self.nested.inner.value) || has(self.labels.app)
  self.?nested.inner.value.orValue(0)
  self.?nested.?other.value.orValue(0)
  self.labels[?'app'].or(self.?s).hasValue()
  self.?s.optMap(x, x.size()).orValue(1)
  self.?nested.optFlatMap(x, x.?inner).hasValue()
  self.numbers[self.numbers[1]]
  self.numbers[self.i - 7]
  self.labels['app'].contains(self.words[0])
  self.s in self.words
  self.s in ['a', 'b']
  self.i in [self.i, 2]
  'app' in self.labels
  {'a': self.i}.a
  [self.s, 'a'][0].contains('b')
  dyn(self.long).contains('quick brown fox')
  string(self.i).size()
  string(bytes(self.long)).size()
  self.long.startsWith(self.s) || self.long.endsWith('a')
  self.long.matches('^[A-Za-z .]+$')
  matches(self.long, '^[A-Za-z .]+$')
  self.long.find('[a-z]{5}').contains(self.s)
  self.long.findAll('[a-z]{5}', 3).all(w, true)
  self.long.lowerAscii().upperAscii().trim().substring(3).indexOf('Q')
  self.long.replace('o', '000').contains(self.s)
  self.long.replace('', '-').lastIndexOf('-')
  self.long.replace('fox', 'x', 1).contains(self.s)
  self.long.split(' ').all(w, w.size() < 9)
  self.long.split(' ', 3).exists(w, w == 'a')
  self.words.join(', ').contains(self.s)
  self.words.join().size()
  self.long.charAt(3)
  strings.quote(self.long).contains(self.s)
  'a rather long template: %s'.format([self.s])
  self.words.all(w, w.matches('^[a-z ]+$'))
  self.words.exists(w, w == self.s)
  self.words.exists_one(w, w.startsWith('a'))
  self.words.map(w, w + 'a').all(w, w.contains('a'))
  self.words.filter(w, w.size() > 4).all(w, w.contains('a'))
  self.words.map(w, w.size() > 4, w.size())
  ['a', 'a longer literal'].all(w, self.long.contains(w))
  [has(self.s), has(self.absent)].exists_one(x, x)
  (self.words + self.words).all(w, w == 'a')
  self.labels.all(k, k.matches('^[a-z_]+$') && self.labels[k].contains('a') || true)
  self.labels.all(k, v, k.size() > 0 && v.matches('^[a-z]+$'))
  self.ports.all(p, p.tags.all(t, p.peers.exists(q, q == t) || true))
  self.ports.all(p, self.ports.exists_one(q, q.name == p.name))
  self.ports.all(i, p, p.tags.all(j, t, t.contains(p.name) || j <= i))
  self.words.transformList(i, w, i > 0, w.size())
  self.words.transformMap(i, w, w).size()
  self.words.transformMapEntry(i, w, {w: i}).size()
  self.words.isSorted() || self.numbers.sum() > self.numbers.max() - self.numbers.min()
  self.words.indexOf('a') + self.numbers.lastIndexOf(1)
  sets.contains(self.numbers, [1]) && sets.equivalent(self.words, self.words)
  sets.intersects(self.numbers, self.numbers)
  self.words.first().hasValue()
  self.ports == self.ports && self.nested == self.nested && self.labels != self.labels
  url('https://example.com/a/long/path') == url('/' + self.__namespace__)
  isURL(self.long) || isIP(self.long) || isCIDR(self.long) || isQuantity(self.long) || isSemver(self.long)
  ip('2001:db8:1234::1') == cidr('2001:db8:1234::/48').ip()
  cidr('2001:db8::/64').containsIP('2001:db8::1234') && cidr('::/0').containsCIDR(cidr('::/1'))
  cidr('10.0.0.0/8').containsCIDR('10.10.10.0/24') && ip.isCanonical('2001:db8::1234')
  quantity('1024Mi').add(0) == quantity('1Gi') && semver('1.0.0') == semver('1.0.0')
  format.dns1123Label() == format.uri()
`.concat(formats.map((name) => `format.${name}().validate(self.long).hasValue()`));

const language = lines`
  [self.big + 1, self.a__dash__b__dot__c__slash__d, self.a__underscores__b, self.__underscores__proto__underscores__]
  [self.namespace, self.__namespace__, self.labels['__proto__'], self.embedded.kind, self.embedded.metadata.name]
  [has(self.constructor), 'constructor' in self.labels, has(self.nothing), self.gaps[1] == dyn(null)]
  [self.bytes, self.wait, self.day, self.time, self.d, type(self.either), type(self.nested)]
  self.absent
  [{3.3: 15.15, 1.0: 5}[1.0], {true: 1, false: 2, true: 3}[true], {0: 1, 0u: 2}[0.0] > 0]
  [{'k': dyn(null)}.?k.invalid.hasValue(), {true: dyn(0)}[?true].absent.hasValue()]
  ['%e'.format([double('-Infinity')]), '%s'.format([[double('NaN'), double('Infinity'), b'xyz']])]
  '%d'.format([dyn(double('NaN'))])
  duration(self.i)
  [type(self.day) == google.protobuf.Timestamp, -0.0]
  self.nothing
  self.labels.nope
  self.numbers[3]
  self.numbers[-1]
  [1, 2][self.i]
  self.gaps[1] + 1
  self.either > 1
  self.either + 1
  dyn(self.i).size()
  dyn(self.i).matches('a')
  dyn(self.i).startsWith('a')
  dyn(self.i).lowerAscii()
  dyn(self.i).x
  dyn(self.i) && true
  dyn(self.i).all(x, true)
  int(dyn(self.b))
  self.absent == 'a' || true
  self.numbers.all(n, 1 / (n - 3) > 5)
  [self.pairs[0].set == self.pairs[1].set, self.pairs[0].set == [2, 1], [2, 1] == self.pairs[0].set]
  [self.pairs[0] == self.pairs[1], self.pairs[0] == self.pairs[2], self.pairs[0].free == self.pairs[2].free]
  self.pairs[2] == self.pairs[2]
  self.pairs[0].set + self.pairs[2].set
  (self.pairs[0].keyed + self.pairs[2].keyed).map(p, p.number)
  self.i / 0
  self.i % 0
  self.big * self.big
  uint(self.i) - 8u
  uint(-self.i)
  int(self.d * 1e30)
  int(self.s)
  double(self.s)
  bool(self.s)
  duration(self.s)
  timestamp(self.s)
  [string(1e6), string(123456789.0), string(1e21), string(0.00001), string(-0.0), string(1.0/0.0), string(2.5)]
  [double('1e3'), double('0x1p-2'), double('-Inf'), double('.5'), double(self.big)]
  [dyn(self.big) == 9007199254740992.0, self.big > 9007199254740992.0, dyn(1u) == 1]
  0.0 / 0.0 < self.d
  [string(self.time), string(self.wait), string(duration('1ns')), string(self.time - self.day), int(self.wait)]
  [self.time.getHours(), self.time.getHours('America/New_York'), self.time.getDayOfYear('-08:00'), self.time.getMilliseconds()]
  [duration('1.5s').getMilliseconds(), self.wait.getMinutes()]
  self.time.getHours('Nowhere/Land')
  self.time + duration('2562047h') + duration('2562047h') - self.time
  {'a': 1, self.namespace: 2, 'a': 3}
  {dyn(self.d): 1}.size()
  self.numbers.transformMapEntry(i, n, {1: n})
  self.?absent.value()
  [dyn([?self.?absent, ?self.?s]), dyn({?'a': self.?absent}), optional.unwrap([self.?i]), optional.ofNonZeroValue('').hasValue()]
  [self.s.size(), self.s.charAt(12), self.s.indexOf('!'), self.s.lastIndexOf('l', 5), self.s.substring(12), self.s.split('')]
  [self.s.indexOf('', 3), self.s.lastIndexOf(''), ''.indexOf(''), ''.lastIndexOf('a'), self.s.indexOf('l', 14)]
  self.s.indexOf('l', 30)
  self.s.lastIndexOf('l', 30)
  self.s.indexOf('', 30)
  self.s.indexOf('l', -1)
  self.s.lastIndexOf('', -1)
  self.s.charAt(15)
  self.s.substring(3, 2)
  self.s.substring(3, 30)
  ['abc'.replace('', '-'), 'abc'.replace('', '-', 2), 'aaa'.replace('a', 'b', 0), ''.replace('', 'x'), 'a,b,c'.split(',', 2), ''.split(','), 'a'.split(',', 0), 'abc'.split('', 2)]
  '%s %d %.2f %f %e %.3e %b %o %x %X %%'.format([1.5, 1234567, 1234.125, 0.5, 1234.5, 0.00012, 5, 8, 'hi', 255])
  '%s %s %s %.0f %.1f %f'.format([null, {1: [2.0]}, 1e10, 2.5, 0.35, -1.0 / 0.0])
  '%d'.format([dyn(self.s)])
  '%s'.format([dyn(ip('::1'))])
  '%s'.format([dyn([self.?s])])
  (self.choice + '%').format([1])
  ['abab'.findAll('a*'), 'a1b22'.findAll('[0-9]+', 1), 'x'.find('y'), 'a\nb'.matches('^b$'), 'É'.matches('(?i)é'), 'a'.matches(r'^\pL[[:alpha:]]*\z')]
  self.s.matches(self.choice + '(')
  self.s.find(self.choice + '(')
  [self.none.sum(), self.words.max(), [self.wait, self.wait].sum(), self.none.isSorted(), dyn(self.numbers).sum()]
  self.none.min()
  self.gaps.sum()
  [quantity('1').sub(2).asInteger(), quantity('500m').add(quantity('500m')).isInteger(), quantity('1').compareTo(quantity('2')), quantity('1k').isGreaterThan(quantity('1'))]
  quantity('1.5').asInteger()
  quantity('1') == quantity('1').add(0)
  isURL('http://[1.2.3.4]/') || isURL('http://[fe80::1%25a]/') && !isURL('http://a[::1]/')
  url('http://[1.2.3.4]/').getHost()
  dyn(self.b) + 1
  dyn(self.numbers) < 1
  [semver('1.0.0-a').isLessThan(semver('1.0.0')), semver('1.0.0-2').compareTo(semver('1.0.0-10')), semver('1.0.0-a').compareTo(semver('1.0.0-1')), semver('1.0.0+a') == semver('1.0.0+b')]
  [cidr('10.0.0.1/8').containsIP('::1'), cidr('10.0.0.1/8').containsCIDR('10.0.0.0/7'), cidr('10.0.0.1/8') == cidr('10.0.0.0/8')]
  cidr('10.0.0.1/8').containsIP(self.s)
  cidr('10.0.0.1/8').containsCIDR(self.s)
  [format.named('uuid').hasValue(), format.named('nope').hasValue()]
`;

const words = (text) => text.trim().split(/\s+/).concat("");

/** Expressions whose value, or error, is compared. */
export const evaluated = [
  ...costed,
  ...language,
  ...each(
    words(`https://user:pw@Example.com:8080/a%20b/é?k=1&k=2&j=a+b&bad=%zz&e#frag /path //host/path
      HTTP://[::1]:80/ http://[::1 http://[nope]/ http://a:b/ http://a:/ relative mailto:me@example.com * :x
      http://a/%zz http://a%41/ http://a/b#c http://a#c http://a^b/ /a|b/[c] file:///etc /a#%zz`),
    "[url(_X_)].map(u, [u.getScheme(), u.getHost(), u.getHostname(), u.getPort(), u.getEscapedPath(), u.getQuery()])",
    "isURL(_X_)",
  ),
  ...each(
    words(`1.2.3.4 0.0.0.0 127.0.0.1 224.0.0.1 169.254.1.1 255.255.255.255 01.2.3.4 1.2.3 1.2.3.4.5 1..2.3
      1.2.3.256 1.2.3.x 1.2.3. :: ::1 FE80::1 ff02::1 1:0:0:2:0:0:0:3 1:0:2:3:4:5:6:7 10:0:0:1:0:0:1:1 ::ffff:1.2.3.4 ::1.2.3.4
      fe80::1%eth0 1::2::3 1:2 12345:: 1:2:3:4:5:6:7:8:9 1:2:3:4::5:6:7:8 1: :1 ::1.2.3 nope`),
    "[ip(_X_)].map(a, [string(a), ip.isCanonical(_X_), a.family(), a.isUnspecified(), a.isLoopback(), a.isLinkLocalMulticast(), a.isLinkLocalUnicast(), a.isGlobalUnicast()])",
  ),
  ...each(
    words(
      "10.1.2.3/8 ::1/128 1.2.3.4 1.2.3.4/33 1.2.3.4/08 1.2.3/8 ::ffff:1.2.3.4/100 fe80::1%a/64",
    ),
    "[cidr(_X_)].map(c, [string(c), string(c.masked()), string(c.ip()), c.prefixLength()])",
  ),
  ...each(
    words(
      "1 1.0 1000m 1.5k 1.5Gi 1Gi 1Pi 100Ti 1e3 1E 10E 1e-3 -0 0.0 +5M 999999999999999999 2000000000000000000 1K 1.2.3 Mi",
    ),
    "[quantity(_X_)].map(q, [q.isInteger(), sign(q), '%e'.format([q.asApproximateFloat()])])",
  ),
  ...each(
    words(
      "1.2.3 v1.2.3 1.2 v1 01.02.03 1.2.3-a.1+b 1.2.3-01 1.2.3- 1.2.3+ 1.2-a 1.2.x 1.2.3.4 1..3 1.0.00-a 1.2.3-é",
    ),
    "[semver(_X_)].map(v, [v.major(), v.minor(), v.patch()])",
    "semver(_X_, true).patch()",
  ),
  ...formats.flatMap((name) =>
    each(
      words("a.b A- a- x/y 2024-02-29 2024-02-29t01:02:03z aGk= 123e4567e89b12d3a456426614174000"),
      `format.${name}().validate(_X_).orValue([])`,
    ),
  ),
];
