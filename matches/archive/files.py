"""Finds the match files among whatever paths were given, and reads each within the limits."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PureWindowsPath
from typing import IO, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MB = 1024 * 1024
LARGEST_MATCH = 8 * MB  # unpacked; a five-day Test is under 1 MB
LARGEST_ZIP = 512 * MB
LARGEST_ZIP_UNPACKED = 8192 * MB
MOST_FILES_IN_A_ZIP = 100_000
CLUTTER = re.compile(r"\.[^.].*|__MACOSX|(readme|licen[cs]e).*|thumbs\.db|desktop\.ini", re.I)
OTHER_EDITION = re.compile(r"\.(ya?ml|csv|xml)(\.gz)?\Z", re.I)
UNREADABLE = (OSError, EOFError, BadZipFile, zlib.error, NotImplementedError, UnicodeError)


class BadFile(Exception):
    """A file cannot be imported. The message gives the reason."""


@dataclass(frozen=True, slots=True)
class MatchFile:
    path: PurePath  # a zip counts as a folder
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        if edition := OTHER_EDITION.search(self.path.name):
            raise BadFile(
                f"{edition[1].upper()} cannot be imported; download Cricsheet's JSON edition, "
                "such as ipl_json.zip"
            )
        try:
            gzipped = self.path.suffix.lower() == ".gz"
            with self.open() as raw, gzip.GzipFile(fileobj=raw) if gzipped else raw as stream:
                content = stream.read(LARGEST_MATCH + 1)
        except UNREADABLE as error:
            raise BadFile(_reason(error)) from error
        if len(content) > LARGEST_MATCH:
            raise BadFile(f"over the limit of {LARGEST_MATCH // MB} MB for one match, unpacked")
        return content


def find(path: Path, zips: ExitStack) -> Iterator[MatchFile]:
    """List the files under a path. Whatever cannot be listed is a file that fails when read."""
    try:
        if path.is_dir():
            for child in sorted(path.iterdir()):
                if not CLUTTER.fullmatch(child.name) and not _leads_back(child):
                    yield from find(child, zips)
        elif path.suffix.lower() == ".zip":
            yield from _unzip(path, zips)
        elif path.exists() and not path.is_file():
            raise BadFile("not an ordinary file")
        elif not (path.exists() and CLUTTER.fullmatch(path.name)):
            yield MatchFile(path, lambda: path.open("rb"))
    except (BadFile, *UNREADABLE) as error:
        yield MatchFile(path, partial(_refuse, _reason(error)))


def _leads_back(path: Path) -> bool:
    return path.is_dir() and path.resolve() in (parent.resolve() for parent in path.parents)


def _unzip(path: Path, zips: ExitStack) -> Iterator[MatchFile]:
    if path.stat().st_size > LARGEST_ZIP:
        raise BadFile(f"over the limit of {LARGEST_ZIP // MB} MB for a zip")
    archive = zips.enter_context(ZipFile(path))
    members = archive.infolist()
    if len(members) > MOST_FILES_IN_A_ZIP:
        raise BadFile(f"over the limit of {MOST_FILES_IN_A_ZIP:,} files in a zip")
    if sum(member.file_size for member in members) > LARGEST_ZIP_UNPACKED:
        raise BadFile(f"over the limit of {LARGEST_ZIP_UNPACKED // MB} MB for a zip, unpacked")
    for member in members:
        parts = PureWindowsPath(member.filename.lstrip("/")).parts  # splits at either slash
        if not member.filename.endswith(("/", "\\")) and not any(map(CLUTTER.fullmatch, parts)):
            yield MatchFile(path.joinpath(*parts), partial(_open_member, archive, member))


def _open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.filename.lower().endswith(".zip"):
        raise BadFile("a zip inside a zip; unpack the outer one first")
    if member.flag_bits & 1:
        raise BadFile("protected by a password; unpack the zip first")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others inflate without bound
        raise BadFile("compressed by an unusual method; unpack the zip first")
    return archive.open(member)


def _refuse(reason: str) -> NoReturn:
    raise BadFile(reason)


def _reason(error: Exception) -> str:
    if isinstance(error, BadFile):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"damaged or cut short ({error})"
