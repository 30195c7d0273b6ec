"""CPython's Mersenne Twister, bit for bit, so that a seed gives the same dice in both engines.

Seeding it takes longer than a short run does, and each step waits on the last. So the states of
several runs lie side by side, in *lanes*, and are seeded together.
"""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.words import Word, inline, instruction, run, trap

LANES = 8
VECTORS = LANES // 4
SIZE = 624
STATE = 1024
_ROW = 4 * LANES
FRESH = STATE + SIZE * _ROW
"""Where the state lies that every seeding begins with, in every lane."""

_AHEAD = 160
"""Words that are made for all the lanes together. Few short runs need more."""
_READY = 2 * SIZE
"""The row where those begin."""
END = STATE + (_READY + _AHEAD) * _ROW

_FEW_SIDES = 1024
_SHIFT = 397
_TOP = 0x80000000
_ODD = 0x9908B0DF
_TEMPERING = ("shr_u", 11, -1), ("shl", 7, 0x9D2C5680), ("shl", 15, 0xEFC60000), ("shr_u", 18, -1)
_ADDRESS = f"(i32.add (i32.const {STATE}) (i32.mul (i32.wrap_i64 {{0}}) (i32.const {_ROW})))"


def _in_each_vector(template: str) -> str:
    """`$lanes0` and so on carry the last row that was stirred."""
    vectors = (
        template.replace("#", str(at))
        .replace("BYTES", str(16 * at))
        .replace("COUNTS", " ".join(str(4 * at + lane) for lane in range(4)))
        for at in range(VECTORS)
    )
    return f"(block (result i64) {' '.join(vectors)} (i64.const 0))"


@instruction(
    f"(block (result i64) (memory.copy (i32.const {STATE}) (i32.const {FRESH})"
    f" (i32.const {SIZE * _ROW})) (i64.const 0))"
)
def copy_fresh_state() -> Word: ...


@instruction(_in_each_vector(f"(local.set $lanes# (v128.load offset=BYTES {_ADDRESS}))"))
def carry(place: Word) -> Word: ...


@instruction(
    _in_each_vector(f"""
    (v128.store offset=BYTES {_ADDRESS} (local.tee $lanes# (i32x4.add
      (i32x4.add (i32x4.splat (i32.wrap_i64 {{2}}))
        (v128.and (v128.const i32x4 COUNTS) (i32x4.splat (i32.wrap_i64 {{3}}))))
      (v128.xor (v128.load offset=BYTES {_ADDRESS})
        (i32x4.mul (i32x4.splat (i32.wrap_i64 {{1}}))
          (v128.xor (local.get $lanes#) (i32x4.shr_u (local.get $lanes#) (i32.const 30))))))))""")
)
def stir(place: Word, factor: Word, plus: Word, lane_mask: Word) -> Word:
    """One step of seeding, in every lane. Each adds `plus`, and its own number under the mask."""


@instruction(
    _in_each_vector(f"""
    (local.set $lanes# (v128.bitselect (v128.load offset=BYTES {_ADDRESS})
      (v128.load offset=BYTES {_ADDRESS.format("{1}")}) (i32x4.splat (i32.const {_TOP}))))
    (v128.store offset=BYTES {_ADDRESS} (local.tee $lanes# (v128.xor
      (v128.xor (v128.load offset=BYTES {_ADDRESS.format("{2}")})
        (i32x4.shr_u (local.get $lanes#) (i32.const 1)))
      (v128.and (i32x4.splat (i32.const {_ODD}))
        (i32x4.shr_s (i32x4.shl (local.get $lanes#) (i32.const 31)) (i32.const 31))))))""")
)
def twist_lanes(place: Word, following: Word, far: Word) -> Word: ...


@instruction(
    _in_each_vector(
        "".join(
            f"""(local.set $lanes# (v128.xor (local.get $lanes#)
              (v128.and (i32x4.splat (i32.const {mask}))
                (i32x4.{how} (local.get $lanes#) (i32.const {bits})))))"""
            for how, bits, mask in _TEMPERING
        )
        + f"(v128.store offset=BYTES {_ADDRESS} (local.get $lanes#))"
    )
)
def temper_lanes(place: Word) -> Word:
    """Tempers the row that was twisted last, and puts it there."""


@instruction(f"(i64.load32_u (i32.add {_ADDRESS} (i32.wrap_i64 {{1}})))")
def state_at(place: Word, lane: Word) -> Word: ...


@instruction(
    f"(block (result i64) (i64.store32 (i32.add {_ADDRESS} (i32.wrap_i64 {{1}})) {{2}})"
    " (i64.const 0))"
)
def set_state(place: Word, lane: Word, value: Word) -> Word: ...


@instruction(
    "(i64.trunc_sat_f64_s (f64.mul (f64.mul (f64.convert_i64_s {0}) (f64.const 0x1p-53))"
    " (f64.convert_i64_s {1})))"
)
def scaled(bits: Word, count: Word) -> Word:
    """As `floor(random() * count)`, given the 53 bits of that random number."""


def seed_lanes(first: Word) -> None:
    """For that run and those after it. `run.key` is the seed, less its lowest 32 bits."""
    copy_fresh_state()
    carry(0)
    key = run.key
    key[0] = first
    place = 1
    turn = 0
    for _ in range(SIZE):
        plus = key[turn] + turn
        lane_mask = -(turn == 0)
        stir(place, 1664525, plus, lane_mask)
        place = place + 1 if place + 1 < SIZE else 1
        turn = turn + 1 if turn + 1 < len(key) else 0
    for _ in range(SIZE - 1):
        stir(place, 1566083941, -place, 0)
        place = place + 1 if place + 1 < SIZE else 1
    for lane in range(LANES):
        set_state(0, 4 * lane, _TOP)
    for row in range(_AHEAD):
        twist_lanes(row, row + 1, row + _SHIFT)
        temper_lanes(_READY + row)


def take_lane(lane: Word) -> None:
    run.lane = 4 * lane
    run.drawn = 0


@inline
def later_word(place: Word) -> Word:
    """The rest of the state is twisted a word at a time, as it is needed."""
    lane = run.lane
    following = place + 1 if place + 1 < SIZE else 0
    far = place + _SHIFT if place + _SHIFT < SIZE else place + _SHIFT - SIZE
    mixed = state_at(place, lane) & _TOP | state_at(following, lane) & (_TOP - 1)
    word = state_at(far, lane) ^ mixed >> 1 ^ -(mixed & 1) & _ODD
    set_state(place, lane, word)
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@inline
def next_bits() -> Word:
    drawn = run.drawn
    run.drawn = drawn + 2
    if drawn < _AHEAD:
        high = state_at(_READY + drawn, run.lane)
        low = state_at(_READY + 1 + drawn, run.lane)
    else:
        high = later_word(drawn % SIZE)
        low = later_word(drawn % SIZE + 1)
    return high >> 5 << 26 | low >> 6


def lot(count: Word) -> Word:
    """The run's tape comes first, and then the twister, which also fills any gaps in it."""
    if count <= 1:
        return 1 if count == 1 else trap()
    if run.played < len(run.tape):
        run.played += 1
        if run.tape[run.played - 1] >= 0:
            return scaled(run.tape[run.played - 1], count) + 1
    bits = next_bits()
    if count <= _FEW_SIDES and (bits * count + _FEW_SIDES) >> 53 == (bits * count) >> 53:
        return ((bits * count) >> 53) + 1  # Rounding could not change it, and this is sooner known.
    return scaled(bits, count) + 1
