//! Who may do what, and how the server proves who it is.

mod principal;
pub mod tls;
mod tokens;

pub use principal::{Permissions, Principal, Revocable, Role};
pub use tokens::{StoredToken, TokenFile, TokenStore, Tokens};
