"""A real use of every module that a bot may import. Each is run with its module imported.

The last line is an expression, which must be true.
"""

STANDARD = {
    "__future__": "__future__.annotations.optional",
    "abc": "class A(abc.ABC): f = abc.abstractmethod(lambda: 0)\nA.__abstractmethods__ == {'f'}",
    "argparse": """
        parser = argparse.ArgumentParser()
        parser.add_argument("--depth", type=int, default=3)
        parser.parse_args().depth == 3 and "--depth" in parser.format_help()""",
    "array": "array.array('b', [1, 2]).tobytes() == bytes([1, 2])",
    "ast": "ast.literal_eval('{1: [2]}') == {1: [2]} and ast.unparse(ast.parse('é+1')) == 'é + 1'",
    "base64": "base64.b85decode(base64.b85encode(b'cards')) == b'cards'",
    "binascii": "binascii.hexlify(b'a') == b'61'",
    "bisect": "bisect.bisect([1, 3], 2) == 1",
    "builtins": r"""
        import sys
        sys.set_int_max_str_digits(0)
        digits = str(7**20_000)
        sys.set_int_max_str_digits(4300)
        breakpoint()
        len(digits) == 16_902 and eval('"\\N{BLACK SPADE SUIT}"') == '♠' and f'{1234:n}'""",
    "bz2": "bz2.open('data.bz2', 'rt').read() == 'cards'",
    "calendar": "calendar.month_name[1] == 'January' and '29' in calendar.month(2024, 2)",
    "cmath": "cmath.sqrt(-1) == 1j",
    "codecs": """
        names = "ascii latin-1 iso-8859-1 cp1252 utf-8-sig utf-16 utf-32-le unicode_escape"
        assert all("a".encode(name).decode(name) == "a" for name in names.split())
        assert codecs.decode(b"61", "hex") == b"a" and codecs.encode("a", "rot13") == "n"
        assert "♠".encode("ascii", "namereplace")
        codecs.open("data.csv", encoding="utf-8").read(1) == '1'""",
    "collections": """
        assert collections.Counter("aab").most_common(1) == [("a", 2)]
        collections.namedtuple("Card", "rank")(3).rank == 3""",
    "collections.abc": "isinstance({}, collections.abc.Mapping)",
    "contextlib": "with contextlib.suppress(KeyError): {}[0]\ncontextlib.nullcontext()",
    "contextvars": "contextvars.ContextVar('depth', default=2).get() == 2",
    "copy": "copy.deepcopy(view) == view",
    "copyreg": "copyreg.__newobj__(int, 3) == 3",
    "csv": "next(csv.reader(open('data.csv', newline=''))) == ['1', '2']",
    "dataclasses": """
        @dataclasses.dataclass(frozen=True, slots=True, order=True)
        class Card:
            rank: "int" = 1
        dataclasses.asdict(dataclasses.replace(Card(), rank=2)) == {"rank": 2}""",
    "datetime": """
        assert datetime.datetime.now().astimezone().strftime("%Y")
        datetime.datetime.strptime("3 May 2024", "%d %B %Y").month == 5""",
    "decimal": "f'{decimal.Decimal(1) / 8:.2f}' == '0.12'",
    "difflib": "difflib.get_close_matches('flap', ['flip']) == ['flip']",
    "enum": "enum.Flag('Suit', 'HEARTS CLUBS')(3).name == 'HEARTS|CLUBS'",
    "errno": "errno.errorcode[errno.ENOENT] == 'ENOENT'",
    "fnmatch": "fnmatch.fnmatch('a.csv', '*.csv')",
    "fractions": "fractions.Fraction('1/3') * 3 == 1",
    "functools": """
        named = functools.singledispatch(functools.cache(lambda value: "any"))
        named.register(int, lambda value: "int")
        (named(1), named("")) == ("int", "any")""",
    "gc": "gc.collect(0) >= 0",
    "glob": "glob.glob('**/*.csv', recursive=True) == ['data.csv']",
    "graphlib": "[*graphlib.TopologicalSorter({2: [1]}).static_order()] == [1, 2]",
    "gzip": "gzip.open('data.gz', 'rt').read() == 'cards'",
    "hashlib": """
        assert hashlib.pbkdf2_hmac("sha256", b"a", b"b", 2)
        all(hashlib.new(name, b"a").digest_size >= 0 for name in hashlib.algorithms_guaranteed)""",
    "heapq": "heapq.nsmallest(1, [2, 1]) == [1]",
    "hmac": "len(hmac.new(b'key', b'text', 'sha256').digest()) == 32",
    "inspect": "'view' in inspect.getsource(act) and inspect.stack()[0].function == 'use'",
    "io": "io.open('data.csv').readline() == io.StringIO('1,2\\n').read()",
    "itertools": "len([*itertools.combinations(range(4), 2)]) == 6",
    "json": "json.loads(json.dumps({'é': [1]}, indent=2).encode('utf-16')) == {'é': [1]}",
    "keyword": "keyword.iskeyword('def')",
    "logging": """
        logging.basicConfig(level=logging.INFO, format="%(levelname)s %(lineno)d %(message)s")
        logging.getLogger(__name__).info("round %d", view.round)
        logging.Formatter("%(asctime)s").format(logging.makeLogRecord({}))""",
    "lzma": "lzma.open('data.xz', 'rt').read() == 'cards'",
    "math": "math.comb(5, 2) == 10",
    "numbers": "isinstance(1, numbers.Real)",
    "operator": "operator.attrgetter('round')(view) == 1",
    "os": "len(os.urandom(4)) == 4 and os.getenv('NO_SUCH_VARIABLE') is None",
    "os.path": "os.path.getsize(os.path.realpath('data.csv')) == 8",
    "pathlib": "pathlib.Path(pathlib.Path('data.csv').resolve().as_uri()).name == 'data.csv'",
    "pickle": """
        import collections
        kept = [collections.Counter("ab"), view.legal, act, b"bytes"]
        all(pickle.loads(pickle.dumps(kept, protocol)) == kept for protocol in (2, 5))""",
    "pprint": "pprint.pformat({2: 1, 1: 2}) == '{1: 2, 2: 1}'",
    "queue": "waiting = queue.PriorityQueue()\nwaiting.put(1)\nwaiting.get(timeout=1) == 1",
    "random": "random.Random('text').sample(range(9), 2) and random.Random().gauss() < 99",
    "re": r"re.sub(r'(?P<suit>\N{BLACK SPADE SUIT})', r'\g<suit>!', '♠', flags=re.I) == '♠!'",
    "reprlib": "reprlib.repr([*range(99)]).endswith('...]')",
    "signal": "signal.signal(signal.SIGTERM, print) is not None and signal.strsignal(2)",
    "statistics": "statistics.stdev([1, 3, 5]) == 2 and statistics.NormalDist().inv_cdf(0.5) == 0",
    "string": "string.Template('$a').substitute(a=1) == '1'",
    "struct": "struct.unpack('<H', bytes([1, 0])) == (1,)",
    "sys": "sys.stdout.write('x') == 1 and not sys.stdout.isatty() and sys.argv == ['bot.py']",
    "textwrap": "textwrap.wrap('a b', 1) == ['a', 'b']",
    "time": """
        time.sleep(0.001)
        assert time.perf_counter() and time.process_time() and time.thread_time() and time.ctime()
        time.strptime("2024", "%Y").tm_year == 2024""",
    "timeit": "timeit.timeit('1 + 1', number=10) >= 0",
    "tomllib": "tomllib.loads('day = 2024-05-03')['day'].month == 5",
    "traceback": """
        import io
        try:
            view.legal[0] + view.legall
        except AttributeError:
            traceback.print_exc(file=(text := io.StringIO()))
        "view.legal[0] + view.legall" in text.getvalue()""",
    "types": "types.SimpleNamespace(a=1).a == 1",
    "typing": """
        class Card(typing.NamedTuple):
            rank: "list[int]"
        typing.get_type_hints(Card) == {"rank": list[int]}""",
    "unicodedata": "unicodedata.name('♠') == 'BLACK SPADE SUIT'",
    "warnings": """
        with warnings.catch_warnings(record=True) as caught:
            warnings.warn("careful")
        "careful" in warnings.formatwarning(caught[0].message, UserWarning, __file__, 1)""",
    "weakref": "weakref.ref(act)() is act and weakref.finalize(act, int).alive",
    "zipfile": "zipfile.ZipFile('data.zip').read('inner.txt') == b'cards'",
    "zlib": "zlib.decompress(zlib.compress(b'cards')) == b'cards'",
}

NUMPY = {
    "numpy": """
        grid = numpy.arange(90_000.0).reshape(300, 300)
        assert (grid @ grid)[0, 0] == numpy.einsum("ij,jk", grid[:1], grid, optimize=True)[0, 0]
        assert numpy.median(grid) == numpy.percentile(grid, 50) == numpy.nanmean(grid)
        assert numpy.unique([2, 1, 2]).tolist() == [1, 2] and numpy.isin(1, [1, 2])
        print(grid, repr(grid.astype("float32")), numpy.finfo(float).eps)
        assert numpy.load("data.npy").sum() == numpy.load("data.npz")["table"].sum() == 10
        assert numpy.loadtxt("data.csv", delimiter=",").sum() == 10
        assert numpy.genfromtxt("data.csv", delimiter=",").sum() == 10
        assert numpy.load("objects.npy", allow_pickle=True).item() == {"a": 1}
        with numpy.errstate(divide="ignore"):
            assert numpy.log(0) < 0
        numpy.histogram(grid)[0].sum() == 90_000""",
    "numpy.char": "numpy.char.upper(['a'])[0] == 'A'",
    "numpy.fft": "numpy.fft.irfft(numpy.fft.rfft([1, 2])).tolist() == [1, 2]",
    "numpy.lib.recfunctions": """
        table = numpy.zeros(2, [("a", int), ("b", int)])
        numpy.lib.recfunctions.drop_fields(table, "a").dtype.names == ("b",)""",
    "numpy.lib.stride_tricks": "len(numpy.lib.stride_tricks.sliding_window_view([1, 2], 1)) == 2",
    "numpy.linalg": """
        grid = numpy.random.rand(120, 120)
        print(numpy.linalg.svd(grid)[1][0], numpy.linalg.eigvals(grid)[0])
        numpy.allclose(grid @ numpy.linalg.solve(grid, grid[0]), grid[0])""",
    "numpy.ma": "numpy.ma.masked_less([1, 2], 2).sum() == 2",
    "numpy.polynomial": "str(numpy.polynomial.Polynomial.fit([0, 1], [0, 1], 1))",
    "numpy.random": """
        print(numpy.random.choice(99, 3), numpy.random.default_rng(1).dirichlet([1, 1]))
        numpy.random.default_rng().random() < 1""",
    "numpy.rec": "numpy.rec.fromrecords([(1, 2)], names='a,b').b[0] == 2",
    "numpy.strings": "numpy.strings.str_len(['ab'])[0] == 2",
    "numpy.typing": "numpy.typing.NDArray[numpy.float64]",
}
