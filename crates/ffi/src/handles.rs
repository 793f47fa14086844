//! The functions on handles, which need no ambassador.

use wshla_api::*;
use wshla_standard::handle;

use crate::arguments::slice;
use crate::results::{give, lend};
use crate::status::{Status, guard};
use crate::types::{List, Text};

#[unsafe(no_mangle)]
extern "C" fn wshla_handle_encode(number: u64) -> List<u8> {
    lend(&handle::encode(number)[..])
}

#[unsafe(no_mangle)]
unsafe extern "C" fn wshla_handle_decode(encoded: List<u8>, result: *mut u64) -> Status {
    guard(|| unsafe {
        let number = handle::decode(slice(encoded)?)
            .ok_or_else(|| exception!(CouldNotDecode, "these {} bytes are no encoded handle", encoded.count))?;
        give(&handle::from_number::<ObjectInstanceHandle>(number), result);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn wshla_handle_text(number: u64) -> Text {
    lend(&handle::text(number))
}
