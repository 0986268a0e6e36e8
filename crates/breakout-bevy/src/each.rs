//! The loop of the systems that visit every body in every frame.

/// As `for_each`, whose wrapper a query calls from several places and so never inlines. That call costs as much as the work on
/// a body that only flies. Mark `visit` with `#[inline(always)]`, and keep its rare cases in a function of their own. Pass that
/// a reborrow of a `Mut`, or the `Mut` is put on the stack for every body.
#[inline(always)]
pub(crate) fn each<Item>(items: impl Iterator<Item = Item>, mut visit: impl FnMut(Item)) {
    items.fold(
        (),
        #[inline(always)]
        |(), item| visit(item),
    );
}
