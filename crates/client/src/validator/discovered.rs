//! The classes of discovered objects. There may be millions, mostly with consecutive handles, so they lie in pages.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use wshla_api::{ObjectClassHandle, ObjectInstanceHandle};

const PAGE_LEN: u32 = 16;

/// Each page has the numbers of the classes of [`PAGE_LEN`] consecutive handles. No class has the number 0.
#[derive(Default)]
pub struct Discovered(HashMap<u32, [u32; PAGE_LEN as usize]>);

/// An object's page, and its index there.
#[inline]
fn locate(object: &ObjectInstanceHandle) -> Option<(u32, usize)> {
    object.number().map(|number| (number / PAGE_LEN, (number % PAGE_LEN) as usize))
}

fn class(number: u32) -> Option<ObjectClassHandle> {
    (number != 0).then(|| ObjectClassHandle::from_number(number))
}

impl Discovered {
    #[inline]
    pub fn insert(&mut self, object: &ObjectInstanceHandle, class: &ObjectClassHandle) {
        if let Some(((page, index), class)) = locate(object).zip(class.number()) {
            self.0.entry(page).or_default()[index] = class;
        }
    }

    pub fn get(&self, object: &ObjectInstanceHandle) -> Option<ObjectClassHandle> {
        let (page, index) = locate(object)?;
        class(self.0.get(&page)?[index])
    }

    pub fn remove(&mut self, object: &ObjectInstanceHandle) -> Option<ObjectClassHandle> {
        let (page, index) = locate(object)?;
        let Entry::Occupied(mut page) = self.0.entry(page) else { return None };
        let removed = std::mem::take(&mut page.get_mut()[index]);
        if page.get().iter().all(|class| *class == 0) {
            page.remove();
        }
        class(removed)
    }
}

#[test]
fn each_object_has_its_own_class_and_no_empty_page_is_kept() {
    let (object, class) = (ObjectInstanceHandle::from_number, |number| ObjectClassHandle::from_number(number % 3 + 1));
    let (mut discovered, numbers) = (Discovered::default(), [0, 1, 15, 16, 4096, u32::MAX]);
    numbers.into_iter().for_each(|number| discovered.insert(&object(number), &class(number)));
    assert_eq!([2, 32].map(|number| discovered.get(&object(number))), [None; 2]);
    for number in numbers {
        assert_eq!(discovered.get(&object(number)), Some(class(number)));
        assert_eq!([(); 2].map(|()| discovered.remove(&object(number))), [Some(class(number)), None]);
    }
    assert!(discovered.0.is_empty());
}
