//! Declares each route of the JSON API once, for both the router and the OpenAPI document.
//!
//! A handler's signature gives the query parameters, the request body and the response. The doc comments of those types
//! become their descriptions.

use std::marker::PhantomData;

use axum::extract::{FromRequest, Path, Query, Request};
use axum::handler::Handler;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::on;
use axum::{Extension, Router};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::schemas::ErrorBody;
use super::{Context, json_response};

pub const JSON: &str = "application/json";

/// The routes that have been declared so far.
pub struct Api {
    router: Router,
    paths: Value,
    /// Collects the named schemas, which describe what the server writes.
    schemas: SchemaGenerator,
    /// The section of the document that the next routes go in.
    pub tag: &'static str,
}

/// A route's entry in the document.
pub struct Operation<'a> {
    entry: &'a mut Value,
    schemas: &'a mut SchemaGenerator,
}

impl Api {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12().for_serialize();
        let schemas = settings.with(|settings| settings.definitions_path = "/components/schemas".into()).into();
        Self { router: Router::new(), paths: json!({}), schemas, tag: "" }
    }

    /// Adds a route such as `GET /v1/foms/{name}`, with its operation id.
    pub fn route<H, T: 'static, A>(&mut self, route: &str, id: &str, handler: H) -> Operation<'_>
    where
        H: Handler<T, ()> + Signature<A>,
    {
        let (method, path) = route.split_once(' ').expect("a method and a path");
        let filter = method.parse().ok().and_then(|method: Method| method.try_into().ok()).expect("an HTTP method");
        self.router = std::mem::take(&mut self.router).route(path, on(filter, handler));
        let entry = &mut self.paths[path][method.to_lowercase()];
        *entry = json!({ "operationId": id, "tags": [self.tag], "parameters": [], "responses": { "4XX": failure() } });
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let operation = Operation { entry, schemas: &mut self.schemas };
        H::describe(
            names.fold(operation, |operation, name| operation.parameter("path", name, json!({ "type": "string" }))),
        )
    }

    /// Adds a type to the document's named schemas, and gives a reference to it.
    pub fn schema<T: JsonSchema>(&mut self) -> Value {
        self.schemas.subschema_for::<T>().into()
    }

    /// Gives the router, and the `paths` and `components` of the document.
    pub fn finish(mut self) -> (Router, Value) {
        let failure = json!({
            "description": "400 for a malformed request or value, 401 or 403 for a token, 404 for an unknown name in \
                the path, 409 for an HLA exception, 413 for a body past the limit.",
            "content": { JSON: { "schema": self.schema::<ErrorBody>() } },
        });
        let components = json!({ "schemas": self.schemas.take_definitions(true), "responses": { "Failure": failure } });
        (self.router, json!({ "paths": self.paths, "components": components }))
    }
}

/// A reference to the response of any request that fails.
pub fn failure() -> Value {
    json!({ "$ref": "#/components/responses/Failure" })
}

/// The schema of what the server reads. It is written out in place, since a member that the server always writes may
/// be optional in a request.
fn request_schema<T: JsonSchema>() -> Value {
    SchemaSettings::draft2020_12()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator()
        .subschema_for::<T>()
        .into()
}

/// The fields of a struct as query parameters.
pub fn query_parameters<T: JsonSchema>() -> Vec<Value> {
    let query = request_schema::<T>();
    let parameter = |(name, schema): (&String, &Value)| {
        // An optional parameter is left out. It cannot be null.
        let mut schema = schema.clone();
        if let Some([kind, _null]) = schema["type"].as_array().map(Vec::as_slice) {
            schema["type"] = kind.clone();
        }
        let is_required = query["required"].as_array().is_some_and(|names| names.iter().any(|one| one == name));
        parameter("query", name, is_required, schema)
    };
    query["properties"].as_object().expect("a struct").iter().map(parameter).collect()
}

/// `place` is `path`, `query` or `header`. The schema's description becomes the parameter's.
pub fn parameter(place: &str, name: &str, is_required: bool, mut schema: Value) -> Value {
    let description = schema.as_object_mut().and_then(|schema| schema.remove("description"));
    let mut parameter = json!({ "name": name, "in": place, "required": is_required, "schema": schema });
    description.into_iter().for_each(|description| parameter["description"] = description);
    parameter
}

/// These add what a handler's signature does not say.
impl Operation<'_> {
    pub fn summary(self, summary: &str) -> Self {
        self.set("summary", summary.into())
    }

    pub fn set(self, key: &str, value: Value) -> Self {
        self.entry[key] = value;
        self
    }

    fn parameters(&mut self) -> &mut Vec<Value> {
        self.entry["parameters"].as_array_mut().expect("each operation starts with a list")
    }

    /// Adds or replaces a parameter in the `path`, or an optional `header`.
    pub fn parameter(mut self, place: &str, name: &str, schema: Value) -> Self {
        self.parameters().retain(|old| old["in"] != place || old["name"] != name);
        self.parameters().push(parameter(place, name, place == "path", schema));
        self
    }

    pub fn body(self, media_type: &str, is_required: bool, schema: Value) -> Self {
        self.set("requestBody", json!({ "required": is_required, "content": { media_type: { "schema": schema } } }))
    }

    /// Adds a response, or says what one means.
    pub fn status(self, status: u16, description: &str) -> Self {
        let response = &mut self.entry["responses"][status.to_string()];
        if status >= 400 {
            *response = failure();
        }
        response["description"] = description.into();
        self
    }

    /// Adds a form that the body of the response 200 can take.
    pub fn returns<T: JsonSchema>(self, media_type: &str) -> Self {
        self.entry["responses"]["200"]["content"][media_type]["schema"] = self.schemas.subschema_for::<T>().into();
        self.status(200, "OK")
    }
}

/// A response with a JSON body, which is written when this is made.
///
/// `fn(T)` lets a body that borrowed from a local variable be returned as a `Json<Type<'static>>`.
pub struct Json<T>(Vec<u8>, PhantomData<fn(T)>);

impl<T: Serialize> Json<T> {
    pub fn new(body: T) -> Self {
        Self(serde_json::to_vec(&body).expect("its keys are text"), PhantomData)
    }
}

impl<T> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        json_response(self.0)
    }
}

/// A response with no body.
pub struct Empty<const STATUS: u16>;

impl<const STATUS: u16> IntoResponse for Empty<STATUS> {
    fn into_response(self) -> Response {
        StatusCode::from_u16(STATUS).expect("a status").into_response()
    }
}

/// A request's JSON body, still unread, so that the handler can check the token first. No body means `{}`.
pub struct JsonBody<T>(pub Request, PhantomData<fn() -> T>);

impl<T, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = std::convert::Infallible;

    async fn from_request(request: Request, _: &S) -> Result<Self, Self::Rejection> {
        Ok(Self(request, PhantomData))
    }
}

/// An argument or the result of a handler.
pub trait Described {
    fn describe(operation: Operation<'_>) -> Operation<'_> {
        operation
    }
}

impl Described for Context {}
impl Described for HeaderMap {}
impl Described for Request {}
impl Described for Response {}
impl Described for StatusCode {}
impl<T> Described for Extension<T> {}
impl<T> Described for Path<T> {}

impl<T: Described, E> Described for Result<T, E> {
    fn describe(operation: Operation<'_>) -> Operation<'_> {
        T::describe(operation)
    }
}

impl<T: JsonSchema> Described for Query<T> {
    fn describe(mut operation: Operation<'_>) -> Operation<'_> {
        operation.parameters().extend(query_parameters::<T>());
        operation
    }
}

impl<T: JsonSchema + serde::de::DeserializeOwned> Described for JsonBody<T> {
    fn describe(operation: Operation<'_>) -> Operation<'_> {
        operation.body(JSON, serde_json::from_str::<T>("{}").is_err(), request_schema::<T>())
    }
}

impl<T: JsonSchema> Described for Json<T> {
    fn describe(operation: Operation<'_>) -> Operation<'_> {
        operation.returns::<T>(JSON)
    }
}

impl<const STATUS: u16> Described for Empty<STATUS> {
    fn describe(operation: Operation<'_>) -> Operation<'_> {
        operation.status(STATUS, Self.into_response().status().canonical_reason().unwrap_or_default())
    }
}

/// An async function whose arguments and result are all [`Described`].
pub trait Signature<Arguments> {
    fn describe(operation: Operation<'_>) -> Operation<'_>;
}

macro_rules! signature {
    ($($argument:ident),*) => {
        impl<F: Fn($($argument),*) -> R, R: Future<Output: Described>, $($argument: Described),*>
            Signature<($($argument,)*)> for F
        {
            fn describe(operation: Operation<'_>) -> Operation<'_> {
                $(let operation = $argument::describe(operation);)*
                R::Output::describe(operation)
            }
        }
    };
}

signature!(A);
signature!(A, B);
signature!(A, B, C);
signature!(A, B, C, D);
