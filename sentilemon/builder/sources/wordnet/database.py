"""Read a wordnet in Princeton's database format, as Debian and NLTK ship it. The manual page wndb(5) describes it."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from wn.constants import LEXICOGRAPHER_FILES

from sentilemon.builder.sources.wordnet.model import Headword, Synset, WordNet, WordSense, tagged_word
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Word

_CLASSES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_FILE = re.compile(r"(data|index)\.(noun|verb|adj|adv)|(noun|verb|adj|adv)\.exc|cntlist\.rev")
_KEY_DIGITS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_LEXFILES = {number: name for name, number in LEXICOGRAPHER_FILES.items()}
_POSITION = re.compile(r"\((a|p|ip)\)")  # where an adjective may stand: galore(ip)
_POINTERS = r"""! antonym  @ hypernym  @i instance_hypernym  ~ hyponym  ~i instance_hyponym  #m holo_member
    #s holo_substance  #p holo_part  %m mero_member  %s mero_substance  %p mero_part  = attribute  + derivation
    ;c domain_topic  -c has_domain_topic  ;r domain_region  -r has_domain_region  ;u is_exemplified_by
    -u exemplifies  * entails  > causes  ^ also  $ similar  & similar  < participle  \ pertainym"""
_RELATIONS = dict(re.findall(r"(\S+) (\w+)", _POINTERS))
_FRAME_LIST = """Something ----s, Somebody ----s, It is ----ing, Something is ----ing PP,
    Something ----s something Adjective/Noun, Something ----s Adjective/Noun, Somebody ----s Adjective,
    Somebody ----s something, Somebody ----s somebody, Something ----s somebody, Something ----s something,
    Something ----s to somebody, Somebody ----s on something, Somebody ----s somebody something,
    Somebody ----s something to somebody, Somebody ----s something from somebody,
    Somebody ----s somebody with something, Somebody ----s somebody of something,
    Somebody ----s something on somebody, Somebody ----s somebody PP, Somebody ----s something PP, Somebody ----s PP,
    Somebody's (body part) ----s, Somebody ----s somebody to INFINITIVE, Somebody ----s somebody INFINITIVE,
    Somebody ----s that CLAUSE, Somebody ----s to somebody, Somebody ----s to INFINITIVE,
    Somebody ----s whether INFINITIVE, Somebody ----s somebody into V-ing something,
    Somebody ----s something with something, Somebody ----s INFINITIVE, Somebody ----s VERB-ing,
    It ----s that CLAUSE, Something ----s INFINITIVE"""
_FRAMES = dict(enumerate(re.split(r",\s+", _FRAME_LIST), 1))

_Address = tuple[str, str]  # a synset's offset, and the letter of its file


class _Pointer(NamedTuple):
    relation: str
    target: _Address
    from_word: int  # counted from 1; 0 for the whole synset
    to_word: int


class _Line(NamedTuple):
    """A line of a data file: one synset."""

    id: str
    lexfile: int
    members: list[tuple[str, int]]  # each lemma, with the number that tells its senses in that lexfile apart
    pointers: list[_Pointer]
    frames: list[tuple[int, int]]  # a frame's number, and the word that takes it or 0 for all
    gloss: str

    def word(self, number: int) -> Word:
        return tagged_word(self.members[number - 1][0], self.id[-1])


def database_files(path: Path) -> dict[str, bytes]:
    """The files of the database in a folder or a zip, or one level down in it. Empty if there is none."""
    if not zipfile.is_zipfile(path):
        return _files_in(path) if path.is_dir() else {}
    with zipfile.ZipFile(path) as archive:
        return _files_in(zipfile.Path(archive))


def _files_in(top: Path | zipfile.Path) -> dict[str, bytes]:
    folders = [top] if (top / "data.verb").exists() else [top / "dict", top / "wordnet", *top.iterdir()]
    for folder in folders:
        if (folder / "data.verb").exists():
            return {file.name: file.read_bytes() for file in folder.iterdir() if _FILE.fullmatch(file.name)}
    return {}


def parse_database(files: Mapping[str, bytes]) -> WordNet:
    """Raises ValueError, with the cause, if the files are not one whole wordnet."""
    needed = [f"{kind}.{name}" for kind in ("data", "index") for name in _CLASSES.values()]
    if missing := [name for name in needed if name not in files]:
        raise ValueError(f"it lacks {', '.join(missing)}")
    try:
        lines = {
            (text[:8], tag): _line(text) for tag, name in _CLASSES.items() for text in _rows(files, f"data.{name}")
        }
        headwords = [headword for tag in _CLASSES for headword in _headwords(files, tag, lines)]
        synsets = {line.id: _synset(line, lines) for line in lines.values()}
    except (LookupError, StopIteration) as error:
        raise ValueError("its files are cut short, or do not belong together") from error
    notice = "\n".join(re.findall(r"(?m)^  \d+ (.*)", files["data.verb"].decode()))
    found = re.search(r"(.*Word[Nn]et (\S+)) Copyright.*", notice)
    label, credit = (found[1], " ".join(found[0].split())) if found else ("A wordnet", None)
    if "Creative Commons Attribution 4.0" in " ".join(notice.split()):
        return WordNet(label, label, "CC BY 4.0", None, headwords, synsets, credit)
    licence, url = (shipped.WORDNET.licence, shipped.WORDNET.url) if "Princeton" in notice else ("", None)
    return WordNet(label, label, licence, url, headwords, synsets, credit)


def _rows(files: Mapping[str, bytes], name: str) -> list[str]:
    """A file's lines, less the indented licence."""
    return [line for line in files.get(name, b"").decode().splitlines() if line and not line.startswith(" ")]


def _line(text: str) -> _Line:
    head, _, gloss = text.partition("|")
    take = iter(head.split()).__next__
    offset, lexfile, tag = take(), int(take()), take()
    members = [(_POSITION.sub("", take()), int(take(), 16)) for _ in range(int(take(), 16))]
    pointers = [
        _Pointer(_RELATIONS[symbol], (target, file.replace("s", "a")), int(words[:2], 16), int(words[2:], 16))
        for symbol, target, file, words in [(take(), take(), take(), take()) for _ in range(int(take()))]
    ]
    frames = [(int(frame), int(word, 16)) for frame, word in re.findall(r"\+ (\d\d) (\w\w) ", head)]
    return _Line(f"{offset}-{tag}", lexfile, members, pointers, frames, gloss.strip())


def _synset(line: _Line, lines: Mapping[_Address, _Line]) -> Synset:
    relations = defaultdict(list)
    for pointer in line.pointers:
        if not pointer.from_word:
            relations[pointer.relation].append(lines[pointer.target].id)
    definition = re.split(r'[;:]\s*"', line.gloss)[0]
    examples = tuple(re.findall(r'"(.+?)"', line.gloss.removeprefix(definition)))
    lemmas = tuple(lemma.replace("_", " ") for lemma, _ in line.members)
    return Synset(line.id, None, _LEXFILES.get(line.lexfile), definition.rstrip("; "), examples, lemmas, relations)


def _headwords(files: Mapping[str, bytes], tag: str, lines: Mapping[_Address, _Line]) -> Iterator[Headword]:
    counts = {_POSITION.sub("", key): int(count) for key, _, count in map(str.split, _rows(files, "cntlist.rev"))}
    irregular = defaultdict(list)
    for form, *lemmas in map(str.split, _rows(files, f"{_CLASSES[tag]}.exc")):
        for lemma in lemmas:
            irregular[lemma].append(form.replace("_", " "))
    # The index gives the order of a lemma's senses, but writes all of its case variants in lower case.
    for lower, _, sense_count, *rest in map(str.split, _rows(files, f"index.{_CLASSES[tag]}")):
        senses = defaultdict(list)
        for line in (lines[offset, tag] for offset in rest[-int(sense_count) :]):
            for number, (lemma, _) in enumerate(line.members, 1):
                if lemma.lower() == lower:
                    senses[line.word(number)].append(_sense(line, number, lines, counts))
        yield from (Headword(word, tuple(irregular.get(lower, ())), tuple(each)) for word, each in senses.items())


def _sense_key(line: _Line, number: int, lines: Mapping[_Address, _Line]) -> str:
    lemma, lex_id = line.members[number - 1]
    head = ":"
    if line.id.endswith("s"):  # a satellite's key names the adjective that it is similar to
        similar = [lines[pointer.target] for pointer in line.pointers if pointer.relation == "similar"]
        head = "{}:{:02}".format(*similar[0].members[0])
    return f"{lemma}%{_KEY_DIGITS[line.id[-1]]}:{line.lexfile:02}:{lex_id:02}:{head}".lower()


def _sense(line: _Line, number: int, lines: Mapping[_Address, _Line], counts: Mapping[str, int]) -> WordSense:
    key = _sense_key(line, number, lines)
    relations, related_senses = defaultdict(list), defaultdict(list)
    for pointer in line.pointers:
        if pointer.from_word == number:
            related_senses[pointer.relation].append(_sense_key(lines[pointer.target], pointer.to_word, lines))
            relations[pointer.relation].append(lines[pointer.target].word(pointer.to_word))
    frames = tuple(_FRAMES[frame] for frame, word in line.frames if word in (0, number) and frame in _FRAMES)
    return WordSense(key, line.id, counts.get(key, 0), frames, relations, related_senses)
