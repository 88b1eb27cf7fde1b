package shop.money;

import org.apache.commons.lang3.Validate;

public final class Discount {
    private Discount() {}

    /** Ten items or more earn ten percent off. The bug: exactly ten earn nothing. */
    public static int percentFor(int quantity) {
        Validate.isTrue(quantity >= 0, "The quantity is negative");
        if (quantity > 10) {
            return 10;
        }
        return 0;
    }
}
