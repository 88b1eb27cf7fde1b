"""Which action may come next. Training and decoding both go through here, so every edit is well formed and in range.

An action is a word, or a place in the method counted from the vocabulary's size. An operation is the place where it
begins, the place where it ends, its words, and CLOSE. STOP ends the output. The plain form is only words and STOP.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from poracle_py.learning.neural.arrays import Array
from poracle_py.learning.neural.tokenizer import PIECES
from poracle_py.learning.repair.encoding import CLOSE, STOP, Sources, Vocabulary
from poracle_py.learning.repair.scripts import Change, Form, applied, in_form
from poracle_py.learning.repair.words import Tokens

BEGIN, END, WORD = range(3)
PHASES = 3
HINTS = 48

_SPANS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 6, 7])


@dataclass(frozen=True)
class State:
    """Outputs in the making, as (method, beam) arrays; `runs` and `touched` have a further axis of places."""

    phase: Array
    begin: Array
    end: Array
    written: Array
    """The words of the current operation so far."""
    operations: Array
    spelling: Array
    """The pieces of the last word."""
    touched: Array
    """The places that the last action pointed at or copied."""
    runs: Array
    """How many of the last words equal the tokens just before each place: the place to go on copying from."""

    @staticmethod
    def joined(states: Sequence[State]) -> State:
        return State(*(np.concatenate([getattr(state, field.name) for state in states], 1) for field in fields(State)))

    def select(self, methods: Array, beams: Array) -> State:
        return State(*(getattr(self, field.name)[methods[:, None], beams] for field in fields(self)))


@dataclass(frozen=True)
class Grammar:
    form: Form
    vocabulary: Vocabulary

    def actions(self, buggy: Tokens, loose: Sequence[Change]) -> list[int] | None:
        """What the model writes for these changes, or None if they hold a token that it can neither spell nor copy."""
        size = len(self.vocabulary)
        actions: list[int | None] = []
        if self.form is Form.TOKENS:
            actions += [self.vocabulary.number(token, buggy) for token in applied(buggy, loose)]
        else:
            for begin, end, new in in_form(loose, self.form):
                actions += [size + begin, size + end, *(self.vocabulary.number(token, buggy) for token in new), CLOSE]
        known = [action for action in actions if action is not None]
        return [*known, STOP] if len(known) == len(actions) else None

    def result(self, buggy: Tokens, actions: Sequence[int]) -> Tokens:
        """The method that a finished output stands for; `actions` lacks the STOP."""
        if self.form is Form.TOKENS:
            return tuple(self.vocabulary.token(action, buggy) for action in actions)
        changes, rest = [], list(actions)
        while rest:
            close = rest.index(CLOSE)
            begin, end = (action - len(self.vocabulary) for action in rest[:2])
            changes.append(Change(begin, end, tuple(self.vocabulary.token(word, buggy) for word in rest[2:close])))
            del rest[: close + 1]
        return applied(buggy, changes)

    def start(self, sources: Sources) -> State:
        count, places = sources.words.shape
        zero = np.zeros((count, 1), np.int64)
        nowhere = np.zeros((count, 1, places), np.int64)
        phase = zero + (WORD if self.form is Form.TOKENS else BEGIN)
        return State(phase, zero, zero, zero, zero, np.zeros((count, 1, PIECES), np.int64), nowhere > 0, nowhere)

    def advance(self, sources: Sources, state: State, action: Array) -> State:
        size = len(self.vocabulary)
        place = np.maximum(action - size, 0)
        begins, ends = (state.phase == BEGIN) & (action != STOP), state.phase == END
        closes = action == CLOSE
        points = (begins | ends)[..., None]
        copies = (sources.words[:, None] == action[..., None]) & ~points
        runs = np.zeros_like(state.runs)
        runs[..., 1:] = ((state.runs + 1) * copies)[..., :-1]
        copied = sources.rows[np.arange(len(place))[:, None], place, :PIECES]
        spelled = self.vocabulary.spellings[np.minimum(action, size - 1)]
        return replace(
            state,
            phase=np.where(closes, BEGIN, state.phase + (begins | ends)),
            begin=np.where(begins, place, state.begin),
            end=np.where(ends, place, state.end),
            written=np.where(state.phase == WORD, state.written + 1, 0),
            operations=state.operations + closes,
            spelling=np.where(points, 0, np.where((action < size)[..., None], spelled, copied)),
            touched=np.where(points, np.arange(runs.shape[-1]) == place[..., None], copies),
            runs=runs,
        )

    def hints(self, sources: Sources, state: State) -> Array:
        """How each place stands to what was written last, as a number below `HINTS`."""
        places = np.arange(sources.words.shape[1])
        phase, begin, end = state.phase[..., None], state.begin[..., None], state.end[..., None]
        if self.form is Form.TOKENS:
            ahead = np.sign(places - state.written[..., None]) + 1
            is_longest = state.runs == state.runs.max(-1, keepdims=True)
            return np.asarray(np.minimum(state.runs, 7) + 8 * is_longest + 16 * ahead)
        # A span is whole if it closes every bracket that it opens, and no other.
        cursor = np.where(phase == END, begin, end)
        depths = sources.depths[:, None]
        level = np.take_along_axis(depths, cursor, -1)
        is_whole = (depths == level) & (np.minimum.accumulate(np.where(places < cursor, level, depths), -1) >= level)
        pointing = _SPANS[np.clip(places - cursor, 0, len(_SPANS) - 1)] + 8 * is_whole + 16 * phase
        zone = (places >= begin).astype(np.int64) + (places >= end) + (places > end)
        return np.asarray(np.where(phase == WORD, 32 + np.minimum(state.runs, 3) + 4 * zone, pointing))

    def allowed(self, sources: Sources, state: State, *, hurry: bool = False) -> Array:
        """For each word and then each place, whether it may be scored. In a hurry, only what ends the output may."""
        places = np.arange(sources.words.shape[1])
        length = sources.lengths[:, None]
        may_write, may_close = self._word_rules(state)
        if self.form is Form.TOKENS:
            whole_run = np.take_along_axis(state.runs, length[..., None], -1)[..., 0]
            may_stop = (state.written != length) | (whole_run != length)
        else:
            may_stop = (state.phase == BEGIN) & (state.operations > 0)
        low = np.where(
            state.phase == BEGIN, state.end + ((self.form is Form.LOOSE) & (state.operations > 0)), state.begin
        )
        high = np.where((state.phase == END) & (self.form is Form.BASIC), np.minimum(state.begin + 1, length), length)
        points = (state.phase != WORD)[..., None] & (places >= low[..., None]) & (places <= high[..., None])
        if hurry:
            may_write = may_write & ~may_close & ~may_stop
            points = points & ~may_stop[..., None]
        copies = may_write[..., None] & (places < length[..., None])
        words = np.repeat(may_write[..., None], len(self.vocabulary), -1)
        words[..., STOP], words[..., CLOSE] = may_stop, may_close
        return np.concatenate([words, points | copies], -1)

    def _word_rules(self, state: State) -> tuple[Array, Array]:
        """Whether a word may follow, and whether CLOSE may."""
        writing, span = state.phase == WORD, state.end - state.begin
        has_effect = writing & (state.written + span > 0)
        match self.form:
            case Form.TOKENS:
                return writing, ~writing
            case Form.BASIC:
                return writing & (state.written == 0), has_effect
            case Form.STRICT:
                is_one_type = (span == 0) | (state.written == 0) | (state.written == span)
                return writing & ((span == 0) | (state.written < span)), has_effect & is_one_type
            case Form.LOOSE:
                return writing, has_effect

    def meanings(self, sources: Sources, state: State) -> Array:
        """The action that choosing each place stands for: pointing at it, or writing its token."""
        pointing = len(self.vocabulary) + np.arange(sources.words.shape[1])
        return np.where(
            (state.phase == WORD)[..., None] & (sources.words > STOP)[:, None], sources.words[:, None], pointing
        )
