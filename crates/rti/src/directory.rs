//! Names, for a host whose federates use them in place of handles.

use wshla_api::*;

use crate::id::ObjectId;
use crate::{Federation, MemberId};

/// Look-ups that are no calls: they change nothing, and the MOM does not report them.
#[derive(Clone, Copy)]
pub struct Directory<'a>(&'a Federation);

impl Federation {
    pub fn directory(&self) -> Directory<'_> {
        Directory(self)
    }
}

impl<'a> Directory<'a> {
    /// A deleted object keeps its name until every member has seen it removed.
    pub fn object_name(self, object: ObjectInstanceHandle) -> Option<String> {
        let id = ObjectId::of(object);
        self.0.objects.table.get(id).map(|_| self.0.objects.name(id))
    }

    /// An object that a member knows, and the class at which it does.
    pub fn object_named(self, member: MemberId, name: &str) -> Result<(ObjectInstanceHandle, ObjectClassHandle)> {
        let object = self.0.object_named(member, name)?;
        Ok((object, self.0.known(member, object)?.1.handle()))
    }

    /// A federate keeps its name for long after it has resigned.
    pub fn federate_name(self, federate: FederateHandle) -> Option<&'a str> {
        self.0.federate_names().name(federate)
    }

    pub fn federate_of(self, member: MemberId) -> FederateHandle {
        self.0.members[member].federate.handle()
    }

    pub fn federate_named(self, name: &str) -> Result<FederateHandle> {
        self.0.federate_handle(name)
    }
}
