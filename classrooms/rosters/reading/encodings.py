"""Bytes to text. Detectors need prose, so Latin code pages are told apart by how names look."""

import codecs
import re
import unicodedata

import charset_normalizer

from classrooms.rosters.reading.problems import Caution, Problem, Refusal, Unreadable, problem

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_USUAL = "cp1252"
_LATIN = [_USUAL, "mac_roman", "cp850", "cp1250", "cp1254", "iso8859_2", "iso8859_15", "cp1257"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
_COMMON = "äöüßéèêëàâçîïôáíóúñìòùãø’ºª°\xa0–€"
_LESS_COMMON = "ûõœåæšžčćřěłńśżźąęőűşğıi̇ýā«»“”„‘´·…—•£"
_ODD = 4


def decode(content: bytes) -> tuple[str, list[Problem]]:
    try:
        text, encoding = _decode(content)
    except UnicodeError:
        raise Unreadable(Refusal.DAMAGED) from None
    text = text.rstrip("\x00\x1a").removeprefix("\ufeff")
    if len(re.findall("[\x00-\x08\x0e-\x1b]", text[:4000])) > 2 + len(text[:4000]) // 100:
        raise Unreadable(Refusal.OTHER_FORMAT)
    return text, [problem(Caution.ENCODING, encoding=encoding)] if encoding else []


def _decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding if that is a guess."""
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding), ""
    even, odd = content[0:4000:2].count(0), content[1:4000:2].count(0)
    if abs(even - odd) > 1 + len(content[:4000]) // 40:
        return content.decode("utf-16-be" if even > odd else "utf-16-le"), ""
    if _is_utf8(content):
        return content.decode(), ""
    # Line by line, since rows get added to a UTF-8 file by programs that write something else.
    lines = content.splitlines(keepends=True)
    encoding, is_sure = _guess(b"".join(line for line in lines if not _is_utf8(line))[:100_000])
    text = "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )
    return text, "" if is_sure else encoding


def _is_utf8(content: bytes) -> bool:
    return content.isascii() or content.decode(errors="ignore").encode() == content


def _guess(sample: bytes) -> tuple[str, bool]:
    pieces = re.findall(rb"[A-Za-z\x80-\xff]+", sample)
    accented = [piece for piece in dict.fromkeys(pieces) if not piece.isascii()][:500]
    joined = b" ".join(accented)
    if sum(map(len, re.findall(rb"[\x80-\xff]{3,}", joined))) > len(joined) / 3:
        found = charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
        return found.encoding if found else _USUAL, False
    oddness = {name: _oddness(joined.decode(name, "replace")) for name in _LATIN}
    best = min(oddness, key=oddness.__getitem__)
    return best, best == _USUAL and oddness[best] == 0


def _oddness(text: str) -> int:
    total = 0
    for before, letter, after in zip(" " + text, text, text[1:] + " ", strict=False):
        if letter.isascii():
            continue
        if letter.lower() not in _COMMON:
            total += 1 if letter.lower() in _LESS_COMMON else _ODD
        if unicodedata.category(letter) in {"Lu", "Ll"}:
            capital_inside = (
                letter.isupper() and before.isalpha() and (before.islower() or after.islower())
            )
            small_at_start = letter.islower() and before == " " and after.isalpha()
            total += _ODD * capital_inside + 2 * small_at_start
        elif (after.isalpha() and letter not in "’´\xa0") or (before.islower() and after == " "):
            total += _ODD
    return total
