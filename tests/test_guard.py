import pytest

from course_lib.guard import TooSlow, call_with_limit


def test_a_result_or_an_error_comes_through():
    assert call_with_limit(divmod, 7, 2, seconds=60) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        call_with_limit(divmod, 7, 0, seconds=60)


def test_an_endless_loop_is_stopped_even_if_it_catches_everything_once():
    def stubborn():
        try:
            while True:
                pass
        except BaseException:
            while True:
                pass

    with pytest.raises(TooSlow):
        call_with_limit(stubborn, seconds=0.05)
