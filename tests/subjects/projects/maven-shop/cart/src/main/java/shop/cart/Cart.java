package shop.cart;

import shop.money.Discount;

public final class Cart {
    private Cart() {}

    public static long total(int unitCents, int quantity) {
        return (long) unitCents * quantity * (100 - Discount.percentFor(quantity)) / 100;
    }
}
