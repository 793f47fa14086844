//! The federates that have joined through a gateway.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use wshla_api::MemberInfo;

use crate::backend::remote::Upstream;

#[derive(Clone)]
pub struct Member {
    pub federation: String,
    pub info: MemberInfo,
    /// The id of its token.
    pub principal: String,
    pub upstream: Weak<Upstream>,
}

#[derive(Default)]
pub struct Members(Mutex<Vec<Member>>);

impl Members {
    pub fn insert(&self, member: Member) {
        let mut members = self.0.lock();
        if members.len() == members.capacity() {
            members.retain(|member| member.upstream.strong_count() > 0);
        }
        members.push(member);
    }

    /// The token's id and the session of the last federate that has joined under a name.
    pub fn holder(&self, federation: &str, name: &str) -> Option<(String, Arc<Upstream>)> {
        let members = self.0.lock();
        let member = members.iter().rfind(|member| member.federation == federation && member.info.name == name)?;
        Some((member.principal.clone(), member.upstream.upgrade()?))
    }

    pub fn of(&self, federation: &str) -> Vec<MemberInfo> {
        let is_joined = |member: &Member| member.upstream.upgrade().is_some_and(|upstream| upstream.is_member());
        let members = self.0.lock();
        let joined = members.iter().filter(|member| member.federation == federation && is_joined(member));
        joined.map(|member| member.info.clone()).collect()
    }
}
