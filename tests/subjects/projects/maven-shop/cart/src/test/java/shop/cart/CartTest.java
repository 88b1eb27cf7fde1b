package shop.cart;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CartTest {
    @Test
    void oneItemCostsItsPrice() {
        assertEquals(200, Cart.total(200, 1));
    }

    @Test
    void tenItemsEarnTheDiscount() {
        assertEquals(1800, Cart.total(200, 10));
    }
}
