package lesson;

public final class Versions {
    private Versions() {}

    /**
     * Compares two versions such as "1.12.3" number by number, from the left. A number that one of them lacks counts as
     * zero, so "1.2" is the same as "1.2.0" and older than "1.2.1".
     *
     * @param first numbers of one to four digits, with dots between them
     * @param second likewise
     * @return -1 if the first is older, 1 if it is newer, and 0 if they are the same
     */
    public static int compare(String first, String second) {
        String[] left = first.split("\\.");
        String[] right = second.split("\\.");
        int count = Math.max(left.length, right.length);
        int order = 0;
        for (int i = 0; i < count && order == 0; i++) {
            int a = Integer.parseInt(left[i]);
            int b = i < right.length ? Integer.parseInt(right[i]) : 0;
            if (a < b) {
                order = -1;
            } else if (a > b) {
                order = 1;
            }
        }
        return order;
    }
}
