"""Fills the result classes from JSON, by their annotations."""
from __future__ import annotations

import dataclasses
import functools
from typing import Any, Callable, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
Decoder = Callable[[Any], Any]


def class_decoder(kind: Any) -> Decoder:
    """Fields that a newer daemon adds are kept only in `document`."""
    decoders = {name: decoder(hint) for name, hint in get_type_hints(kind).items()}

    def decode_class(document: Any) -> Any:
        source = {**document, "document": document}
        return kind(**{name: each(source.get(name)) for name, each in decoders.items()})

    return decode_class


@functools.lru_cache(maxsize=None)
def decoder(hint: Any) -> Decoder:
    origin, arguments = get_origin(hint), get_args(hint)
    if dataclasses.is_dataclass(hint):
        return class_decoder(hint)
    if origin is Union:  # always an Optional
        present = decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin is list:  # looked up late, since a class may hold a list of its own kind
        return lambda values: [decoder(arguments[0])(each) for each in values or ()]
    if origin is dict and arguments[1] is not Any:
        entry = decoder(arguments[1])
        return lambda values: {key: entry(each) for key, each in (values or {}).items()}
    if hint in (bool, float):  # JSON has 3 for 3.0, and a column's type must not depend on that
        return cast(Decoder, hint)
    return lambda value: value


def decode(kind: type[T], document: Any) -> T:
    return cast(T, decoder(cast(Any, kind))(document))
