"""isAvailableLocale throws a NullPointerException unless availableLocaleSet was called before.

Existing general assertion: a locale is available exactly if the JDK lists it, whatever was called before. Each run
starts from the static state that the class had when it was loaded, so a fix may fill its caches early or late.
Everything else that the class offers is unaffected.
"""

from typing import Any

from poracle_py import (
    Java,
    attempt,
    expect,
    harness,
    ints,
    java_helper,
    lists,
    nullable,
    one_of,
    preserve_if,
    strings,
    threw,
    tuples,
)

LOCALE_UTILS = "org.apache.commons.lang.LocaleUtils"
LOCALES = java_helper("""
import java.lang.reflect.*;
import java.util.*;
import org.apache.commons.lang.LocaleUtils;

public class Locales {
    public static final Locale[] INSTALLED = Locale.getAvailableLocales();
    static { Arrays.sort(INSTALLED, Comparator.comparing(Locale::toString)); }
    public static final Set<Locale> KNOWN = new HashSet<>(Arrays.asList(INSTALLED));
    private static Map<Field, Object> loaded;

    public static void forgetEarlierCalls() throws IllegalAccessException {
        if (loaded == null) {
            loaded = new HashMap<>();
            for (Field field : LocaleUtils.class.getDeclaredFields()) {
                field.setAccessible(true);
                if (Modifier.isStatic(field.getModifiers())) loaded.put(field, field.get(null));
            }
            // Of the constants, only a cache that starts empty can have changed.
            loaded.entrySet().removeIf(entry -> Modifier.isFinal(entry.getKey().getModifiers())
                    && !(entry.getValue() instanceof Map && ((Map<?, ?>) entry.getValue()).isEmpty()));
        }
        for (Map.Entry<Field, Object> entry : loaded.entrySet()) {
            if (Modifier.isFinal(entry.getKey().getModifiers())) ((Map<?, ?>) entry.getValue()).clear();
            else entry.getKey().set(null, entry.getValue());
        }
    }
}
""")

Choice = int | tuple[str, str, str] | None

LANGUAGES = one_of("en", "fr", "de", "qq", "", strings(regex="[a-z]{2}"))
COUNTRIES = one_of("", "US", "CA", "CH", "ZZ", strings(regex="[A-Z]{2}"))
CHOICES = one_of(tuples(LANGUAGES, COUNTRIES, one_of("", "ZZZZ", "POSIX")), ints(0, 2000), None)
LISTINGS = one_of("availableLocaleSet", "availableLocaleList")


def fresh_utils(java: Java) -> Any:
    java[LOCALES].forgetEarlierCalls()
    return java[LOCALE_UTILS]


def locale_of(java: Java, choice: Choice) -> Any:
    if isinstance(choice, int):
        installed = java[LOCALES].INSTALLED
        return installed[choice % len(installed)]
    return None if choice is None else java["java.util.Locale"](*choice)


def is_read_only(java: Java, collection: Any) -> bool:
    return threw(attempt(lambda: collection.add(None)), java["java.lang.UnsupportedOperationException"])


@harness(calls=lists(one_of(CHOICES, LISTINGS), min_size=1, max_size=4), examples=[([("en", "US", "")],)])
def availability_does_not_depend_on_earlier_calls(java: Java, calls: list[Choice | str]) -> None:
    utils, known = fresh_utils(java), java[LOCALES].KNOWN
    for call in calls:
        if isinstance(call, str):
            listing, again = getattr(utils, call)(), getattr(utils, call)()
            preserve_if(
                True, listing is not None and (listing.size(), known.containsAll(listing), listing.equals(again))
            )
            preserve_if(True, listing is not None and is_read_only(java, listing))
        else:
            locale = locale_of(java, call)
            available = attempt(utils.isAvailableLocale, locale)
            preserve_if(not threw(available), available)
            expect(not threw(available) and available == known.contains(locale), "the JDK says what is available")


@harness(
    choice=CHOICES,
    default=CHOICES,
    language=nullable(LANGUAGES),
    country=nullable(COUNTRIES),
    name=nullable(one_of(strings(regex="[a-z]{2}(_[A-Z]{2}(_[a-zA-Z]{0,4})?)?"), strings("az`{AZ@[_", max_size=8))),
)
def lookups_are_preserved(
    java: Java, choice: Choice, default: Choice, language: str | None, country: str | None, name: str | None
) -> None:
    utils, locale = fresh_utils(java), locale_of(java, choice)
    attempt(utils.isAvailableLocale, locale)
    results = (
        utils.localeLookupList(locale),
        utils.localeLookupList(locale, locale_of(java, default)),
        utils.countriesByLanguage(language),
        utils.languagesByCountry(country),
    )
    preserve_if(True, [result is not None and (str(result), is_read_only(java, result)) for result in results])
    parsed = attempt(utils.toLocale, name)
    preserve_if(True, parsed if threw(parsed) else str(parsed))
