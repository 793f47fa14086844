//! Looking at a federation, and watching and recording its traffic.

mod model;
mod objects;
mod recording;
mod status;
mod stream;

use crate::http::EVENT_STREAM;
use crate::http::api::Api;
use crate::http::schemas::Binary;

pub fn routes(api: &mut Api) {
    api.tag = "Observing";
    api.route("GET /v1/federations/{federation}/status", "getStatus", status::status)
        .summary("Gives the state of the federates, their time, the synchronization points and the saves.");
    api.route("GET /v1/federations/{federation}/why", "why", status::why).summary(
        "Explains what federates wait for. Given a federate, an attribute and an object or class, explains why the \
         federate does not receive that attribute.",
    );
    api.route("GET /v1/federations/{federation}/declarations", "getDeclarations", status::declarations)
        .summary("Lists the publishers and subscribers of each class that has any.");
    api.route("GET /v1/federations/{federation}/model", "getModel", model::serve)
        .summary("Gives the classes, data types and dimensions of the FOM.");
    api.route("GET /v1/federations/{federation}/objects", "listObjects", objects::list)
        .summary("Lists objects in the order of their handles, with their latest values and owners.");
    api.route("GET /v1/federations/{federation}/object", "getObject", objects::one).summary("Gives one object.");
    api.route("GET /v1/federations/{federation}/stream", "stream", stream::serve)
        .summary("Streams the objects that exist and their latest values, and then the traffic.")
        .returns::<stream::Event>(EVENT_STREAM)
        .status(200, "Server-sent events, each with an Event as its data.");
    api.route("GET /v1/federations/{federation}/recording", "record", recording::serve)
        .summary(
            "Streams all traffic without loss, for wshla record. It waits for a federation that does not exist yet.",
        )
        .returns::<Binary>(wshla_traffic::MEDIA_TYPE)
        .status(200, "Frames, as the manual's page on recordings describes them.");
    api.route("DELETE /v1/federations/{federation}/recording", "confirmRecording", recording::confirm)
        .summary("Lets the server forget what a recorder with an id has taken, or the whole of its recording.");
}
