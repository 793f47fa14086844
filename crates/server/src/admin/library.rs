//! The FOM library: modules that the server keeps, so that federates can name them.

use std::io;
use std::sync::Arc;

use axum::extract::Request;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;
use wshla_api::{Exception, exception};

use crate::auth::Role;
use crate::http::api::{Api, Empty, Json};
use crate::http::schemas::Binary;
use crate::http::{Context, Failure, Fault, InPath, document_response};
use crate::runtime::run_blocking;
use crate::storage::Library;

const NAME_BYTES: usize = 255;
const OCTETS: &str = "application/octet-stream";

#[derive(Serialize, JsonSchema)]
struct Upload {
    /// The file's name in the library.
    name: String,
    /// The names of the modules in the file.
    modules: Vec<String>,
}

pub fn routes(api: &mut Api) {
    let binary = api.schema::<Binary>();
    api.tag = "Library";
    api.route("GET /v1/foms", "listModules", list).summary("Lists the names of the files in the FOM library.");
    api.route("GET /v1/foms/{name}", "getModule", fetch)
        .summary("Gives a module as it was uploaded.")
        .returns::<Binary>(OCTETS);
    api.route("PUT /v1/foms/{name}", "putModule", upload)
        .summary("Adds or replaces a module, or a ZIP archive of modules, under a file name.")
        .body(OCTETS, true, binary);
    api.route("DELETE /v1/foms/{name}", "deleteModule", remove)
        .summary("Removes a module. Running federations keep it.");
}

async fn in_store<T: Send + 'static>(
    context: &Context,
    work: impl FnOnce(&dyn Library) -> io::Result<T> + Send + 'static,
) -> Result<T, Exception> {
    let server = Arc::clone(&context.server);
    run_blocking(move || {
        work(&*server.modules.library)
            .map_err(|cause| exception!(RtiInternalError, "the FOM library has failed: {cause}"))
    })
    .await
}

fn missing(name: &str) -> Fault {
    Fault::Unknown(format!("the library has no module {name:?}; see /v1/foms"))
}

async fn list(context: Context) -> Result<Json<Vec<String>>, Failure> {
    context.principal()?;
    let mut names = in_store(&context, |library| library.modules()).await?;
    names.sort();
    Ok(Json::new(names))
}

async fn fetch(context: Context, name: InPath<String>) -> Result<Response, Failure> {
    context.principal()?;
    let name = name?.0;
    let missing = missing(&name);
    let content = in_store(&context, move |store| store.module(&name)).await?.ok_or(missing)?;
    Ok(document_response(OCTETS, content))
}

/// Only what can be read as a module, or as a ZIP archive of modules, replaces what the library has.
async fn upload(context: Context, name: InPath<String>, request: Request) -> Result<Json<Upload>, Failure> {
    context.check(Role::Admin, None, "change the FOM library")?;
    let name = name?.0;
    if name.len() > NAME_BYTES || name.contains(['/', '\\']) || name.contains(char::is_control) {
        return Err(Fault::Malformed(format!("a module's name is a file name of up to {NAME_BYTES} bytes")).into());
    }
    let (head, body) = request.into_parts();
    let content = context.read(&head.headers, body, |_| false).await?;
    let (server, checked_name, checked) = (Arc::clone(&context.server), name.clone(), content.clone());
    let modules = run_blocking(move || Ok(server.modules.parse(&checked_name, &checked)?)).await?;
    let answer = Upload { name: name.clone(), modules: modules.iter().map(|module| module.name().into()).collect() };
    in_store(&context, move |store| store.put_module(&name, &content)).await?;
    Ok(Json::new(answer))
}

async fn remove(context: Context, name: InPath<String>) -> Result<Empty<204>, Failure> {
    context.check(Role::Admin, None, "change the FOM library")?;
    let name = name?.0;
    let missing = missing(&name);
    Ok(in_store(&context, move |store| store.remove_module(&name)).await?.then_some(Empty).ok_or(missing)?)
}
