"""Tell a file's format from its contents, read it, and stack several files into one table."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from fairmetrics.errors import InputError
from fairmetrics.tables.formats.delimited import free_text, read_delimited
from fairmetrics.tables.formats.separators import is_free_text
from fairmetrics.tables.formats.sources import (
    Path,
    Progress,
    decode,
    decompressed,
    display_name,
    looks_like_json,
    quiet,
    read_bytes,
    unzipped,
)
from fairmetrics.tables.formats.stacking import path_fields, stack_tables
from fairmetrics.tables.formats.vectors import with_vectors_split
from fairmetrics.tables.options import NO_OPTIONS, TableOptions, split_list
from fairmetrics.tables.table import Table

_XML_START = re.compile(rb"\s*<(\?xml|!|[A-Za-z_][\w:.-]*(\s|/?>\s*<))")
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")
_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.\w+)?$", re.IGNORECASE)
_CONTROL = re.compile(rb"[\0\2-\7\x0e-\x19]")
_PICKLE_START = re.compile(rb"\x80[\x02-\x05]")


def read_table(
    source: Any,
    options: TableOptions = NO_OPTIONS,
    *,
    expect: Collection[str] = (),
    progress: Progress | None = None,
) -> Table:
    """Read a path, several paths, a file, a DataFrame or the like.

    `expect` names more columns that the caller will ask for, which helps to find the header.
    `options.where` is not applied.
    """
    if isinstance(source, Table):
        return source
    if hasattr(source, "read"):
        return _read_open_file(source, options, [*expect, *options.columns])
    source = list(source) if isinstance(source, Iterator) else source
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if isinstance(paths, list | tuple) and all(isinstance(p, str | os.PathLike) for p in paths):
        named = [*expect, *options.columns, *(each.column for each in options.where)]
        table = _read_files(paths, options, named, progress or quiet)
    else:
        from fairmetrics.tables.formats.arrays import from_object

        table = from_object(source)
        table.from_python = True
    return _ready(table, options)


def parse_table(
    data: bytes, name: str, options: TableOptions = NO_OPTIONS, expect: Collection[str] = ()
) -> Table:
    """Return the table in a file's bytes, which messages call `name`."""
    return _ready(_parse(data, name, options, expect), options)


def _read_open_file(file: Any, options: TableOptions, expect: Collection[str]) -> Table:
    name = "the file"
    try:
        data = file.read()
    except UnicodeError:
        raise InputError.about(name, "is not text as it was opened. Open it with 'rb'.") from None
    if isinstance(data, str):
        return parse_table(data.encode(), name, replace(options, encoding="utf-8"), expect)
    return parse_table(decompressed(data, name), name, options, expect)


def _ready(table: Table, options: TableOptions) -> Table:
    if not len(table) or not table.columns:
        raise InputError.about(table.name, "has no rows of data.")
    table.decimal, table.clock, table.words = options.decimal, options.clock, options.map
    table.dates = options.dates
    if options.by:
        table.respell(options.by)
    return with_vectors_split(table, options.wide)


def _read_files(
    paths: Sequence[Path], options: TableOptions, expect: Collection[str], progress: Progress
) -> Table:
    if not paths:
        raise InputError("There is no file to read. Name one, or - for standard input.")
    seen: dict[str, Path] = {}
    for path in paths:
        if os.path.realpath(path) in seen:
            raise InputError(f"{display_name(path)} is given twice, which would double its rows.")
        seen[os.path.realpath(path)] = path
    # A folder's runs each have a path of their own.
    template = None if all(map(_is_folder, paths)) else options.path
    fields = [path_fields(path, template) for path in paths]
    tables = []
    for done, path in enumerate(paths):
        if len(paths) > 1:
            progress("Reading files", done, len(paths))
        report = progress if len(paths) == 1 else quiet
        if _is_folder(path):
            own = replace(options, path=None) if template else options
            tables.append(_read_folder(os.fspath(path), own, expect))
            continue
        data, name = read_bytes(path, report), display_name(path)
        report(f"Parsing {name}", 0, None)
        tables.append(_parse(data, name, options, expect))
    return stack_tables(tables, fields)


def _is_folder(path: Path) -> bool:
    return path != "-" and os.path.isdir(path)


def _read_folder(name: str, options: TableOptions, expect: Collection[str]) -> Table:
    from fairmetrics.tables.formats.folders import folder_parts

    parts = folder_parts(name)
    for own in parts.values() if options.path else ():
        own |= path_fields(os.path.normpath(os.path.join(name, own.pop("run", ""))), options.path)
        del own["file"]
    tables = [_parse(read_bytes(path), path, options, expect) for path in parts]
    keys = dict.fromkeys(key for fields in parts.values() for key in fields)
    # Some writers keep a partition's column in its files too.
    added = [key for key in keys if not any(table.has(key) for table in tables)]
    fields = [{key: each.get(key, "") for key in added} for each in parts.values()]
    return replace(stack_tables(tables, fields), name=name, added=frozenset())


def _parse(data: bytes, name: str, options: TableOptions, expect: Collection[str]) -> Table:
    """Hand the bytes to the reader of their format, which loads only then."""
    table = _parse_binary(data, name, options, expect)
    return (
        _parse_text(_as_utf8(data, name, options), name, options, expect)
        if table is None
        else table
    )


def _parse_binary(
    data: bytes, name: str, options: TableOptions, expect: Collection[str]
) -> Table | None:
    parts = unzipped(data, name) if data.startswith(b"PK\3\4") else {}
    is_npz = bool(parts) and all(part.endswith(".npy") for part in parts)
    if is_npz or data.startswith(b"\x93NUMPY"):
        from fairmetrics.tables.formats.numpy_files import read_npy, read_npz

        return read_npz(parts, name, options.records, expect) if is_npz else read_npy(data, name)
    if len(parts) == 1 and next(iter(parts)).endswith((".csv", ".tsv", ".txt", ".json")):
        return _parse_text(_as_utf8(parts.popitem()[1], name, options), name, options, expect)
    if parts or data.startswith(b"\xd0\xcf\x11\xe0"):
        from fairmetrics.tables.formats.workbooks import read_workbook

        return read_workbook(data, parts, name, options, expect)
    if data.startswith((b"PAR1", b"ARROW1")) and b"\0" in data[:200]:
        from fairmetrics.tables.formats.columnar import read_feather, read_parquet

        return (read_parquet if data.startswith(b"PAR1") else read_feather)(data, name)
    if data[1:8] == bytes(7) and b"brain.Event:" in data[:64]:
        from fairmetrics.tables.formats.events import read_events

        globs = [glob for each in options.wide for glob in split_list(each)]
        return read_events(data, name, [*expect, *globs])
    if _PICKLE_START.match(data):
        raise InputError.about(
            name, "is a pickle, which is never loaded. Save it as CSV or Parquet."
        )
    return None


def _as_utf8(data: bytes, name: str, options: TableOptions) -> bytes:
    if not options.encoding and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        _refuse_binary(data[:1000], name)
    if not options.encoding and data.isascii():
        return data
    declared = _XML_ENCODING.match(data)
    encoding = options.encoding or (declared[1].decode() if declared else None)
    try:
        return decode(data, name, encoding).encode(errors="replace")
    except InputError:
        if not encoding and is_free_text(data[:10_000].decode(errors="replace").splitlines()):
            raise free_text(name) from None
        raise


def _refuse_binary(start: bytes, name: str) -> None:
    if abs(lead := start[::2].count(0) - start[1::2].count(0)) > len(start) / 4:
        encoding = "utf-16-be" if lead > 0 else "utf-16-le"
        raise InputError.about(
            name, f"may be UTF-16 text without a byte-order mark. Pass --encoding {encoding}."
        )
    if len(_CONTROL.findall(start.rstrip(b"\0"))) > 2 + len(start) / 50:
        raise InputError.about(
            name, "is not a table in a known format. Export it as CSV, JSON or Parquet."
        )


def _parse_text(data: bytes, name: str, options: TableOptions, expect: Collection[str]) -> Table:
    is_xml = _XML_START.match(data)
    is_json = _JSON_NAME.search(name) or looks_like_json(data[:1000].decode(errors="ignore"))
    if options.sep or not (is_xml or is_json):
        if options.records:
            raise InputError(f"--records is for JSON and XML, and {name} is neither.")
        return read_delimited(data, name, options, expect)

    if is_json and not is_xml:
        from fairmetrics.tables.formats.json_files import read_json

        return read_json(data, name, options.records)
    from fairmetrics.tables.formats.documents import parse_xml
    from fairmetrics.tables.formats.nested import read_document

    return read_document(parse_xml(data.decode().lstrip(), name), name, "XML", options.records)
