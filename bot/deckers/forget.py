"""Removing a person from the store, and leaving their opponents' history whole."""

from dataclasses import dataclass

from bot.deckers import erasure, expiry
from bot.durations import DAY
from bot.engine.news import News
from bot.engine.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class Forgotten(News):
    decker_id: int


def forget(work: UnitOfWork, decker_id: int) -> None:
    work.store.audit.forget(decker_id)
    work.store.forgotten.add(decker_id, work.now + DAY)
    erasure.erase_words(work, decker_id)
    erasure.erase_names(work, decker_id)
    expiry.sweep(work)
    work.news.append(Forgotten(decker_id))
