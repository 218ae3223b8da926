//! An engine at work, with what it takes to start it again elsewhere.

use crate::control::{Outcome, Work};
use crate::engines::{Method, Query, Request, Role};

pub(crate) struct Entrant<S: ?Sized> {
    pub(crate) search: Box<S>,
    pub(crate) method: &'static Method,
    pub(crate) request: Request,
    pub(super) set_up: Work,
}

impl<S: Role + ?Sized> Entrant<S> {
    pub(crate) fn new(search: Box<S>, method: &'static Method, request: Request) -> Self {
        Self { set_up: search.work(), search, method, request }
    }

    /// `None` if the method declines.
    pub(crate) fn start(
        method: &'static Method,
        mut request: Request,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        Ok(S::start(method, &mut request, query)?.map(|search| Self::new(search, method, request)))
    }

    /// Its work without setting up.
    pub(crate) fn spent(&self) -> Work {
        self.search.work() - self.set_up
    }
}
