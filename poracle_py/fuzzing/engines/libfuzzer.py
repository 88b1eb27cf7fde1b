"""Drives a search with atheris, whose libFuzzer keeps the corpus and picks what to mutate."""

import ctypes
from importlib import import_module
from typing import Any, NoReturn

import atheris

from poracle_py.fuzzing.engines import Target

_LONGEST_INPUT = 1 << 20
_SIGNALS = ("segv", "bus", "abrt", "ill", "fpe", "int", "term", "xfsz", "usr1", "usr2")


def drive(target: Target, seed: int) -> NoReturn:
    registered = False

    def execute(data: bytes) -> None:
        nonlocal registered
        if not registered:
            # Loading libFuzzer's library before `Fuzz` does would silently turn the custom mutator off.
            _register(target.features)
            registered = True
        # libFuzzer gives up if its first inputs, which are not ours, cover nothing.
        target.features[0] = 1
        target.execute(data)

    options = [f"-seed={seed % (2**31 - 1) + 1}", f"-max_len={_LONGEST_INPUT}", "-len_control=0", "-cross_over=0"]
    options += ["-rss_limit_mb=0", "-verbosity=0", "-reduce_inputs=0", "-mutate_depth=1", "-use_cmp=0"]
    options += ["-report_slow_units=1000000", "-detect_leaks=0", "-print_funcs=0"]
    # The supervisor is the watchdog. To atheris a timeout of 0 is not "none" but "at once".
    options.append("-timeout=100000000")
    # The entropic schedule searches a list of rare features for each one hit, at milliseconds an input.
    options.append("-entropic=0")
    # The JVM relies on these signals: a null check in compiled code is a segmentation fault.
    options += [f"-handle_{name}=0" for name in _SIGNALS]
    atheris.Setup(["poracle", *options], execute, custom_mutator=lambda data, _size, _seed: target.propose(data))
    atheris.Fuzz()
    raise RuntimeError("atheris ended the search by itself")


def _register(features: Any) -> None:
    library = ctypes.CDLL(import_module("atheris.core_with_libfuzzer").__file__)
    start = ctypes.addressof(ctypes.c_char.from_buffer(features))
    library["__sanitizer_cov_8bit_counters_init"](ctypes.c_void_p(start), ctypes.c_void_p(start + len(features)))
