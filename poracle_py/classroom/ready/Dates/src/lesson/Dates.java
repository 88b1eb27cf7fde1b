package lesson;

public final class Dates {
    private static final int[] LENGTHS = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    private Dates() {}

    /**
     * Which day of its year a date is, in the Gregorian calendar. January 1 is day 1.
     *
     * @param year from 1 to 9999
     * @throws IllegalArgumentException if that year has no such month or day
     */
    public static int dayOfYear(int year, int month, int day) {
        if (month < 1 || month > 12) {
            throw new IllegalArgumentException("no such month");
        }
        boolean leap = year % 4 == 0 && year % 100 != 0;
        int length = leap && month == 2 ? 29 : LENGTHS[month - 1];
        if (day < 1 || day > length) {
            throw new IllegalArgumentException("no such day");
        }
        int before = leap && month > 2 ? 1 : 0;
        for (int earlier = 1; earlier < month; earlier++) {
            before += LENGTHS[earlier - 1];
        }
        return before + day;
    }
}
