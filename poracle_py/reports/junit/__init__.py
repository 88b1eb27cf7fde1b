"""A witness as a JUnit test.

A harness is arbitrary Python, and its outputs are often its own judgement of what Java returned. So it is not enough to
record values. The harness runs on stand-ins that note each Java call and each question asked about a result, and runs
again with one answer after another reversed. That gives a tree of calls and questions whose leaves pass or fail, which
is written as Java. A leaf that could not be reached passes, so the test is no stricter than the harness.
"""
