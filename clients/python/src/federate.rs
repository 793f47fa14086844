//! A federate of the thin layer.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wshla_client::{LogicalTime, TimeType};
use wshla_federate::{Model, Stamp};

use crate::arguments::{Argument, from_py};
use crate::encode::{Columns, Typed};
use crate::errors::{expected, in_argument, raise};
use crate::events::{InteractionClass, Object, ObjectClass, event_to_py, step_to_py};
use crate::properties::properties;
use crate::regions::Ranges;
use crate::registry::join_settings;
use crate::session::{Session, set_options};
use crate::wait::{self, Mode};
use crate::{Any, numpy};

#[pyclass(frozen, module = "wshla._native")]
pub struct JoinedFederate {
    federate: Arc<wshla_federate::JoinedFederate<Mode>>,
    mode: Mode,
    state: Py<PyDict>,
}

properties! {
    JoinedFederate { federate, mode, state }, py;
    session => Session { rti: federate.rti().clone(), mode: *mode },
    state => state,
    name => federate.name(),
    handle => federate.handle().to_py(py)?,
    time => federate.time().to_py(py)?,
    is_closed => federate.is_closed(),
    objects => Vec::from_iter(federate.objects().into_iter().map(Object)),
    object_count => federate.object_count(),
}

/// Saves the dict `federate.state` with pickle, and restores it in place.
struct Pickled(Py<PyDict>);

impl Model for Pickled {
    fn save(&self) -> Result<Vec<u8>, String> {
        let dump = |py: Python<'_>| py.import("pickle")?.call_method1("dumps", (&self.0,))?.extract();
        Python::attach(dump).map_err(|cause: PyErr| cause.to_string())
    }

    fn restore(&self, saved: &[u8]) -> Result<(), String> {
        let load = |py: Python<'_>| {
            let restored = py.import("pickle")?.call_method1("loads", (PyBytes::new(py, saved),))?;
            self.0.bind(py).clear();
            self.0.call_method1(py, "update", (restored,)).map(drop)
        };
        Python::attach(load).map_err(|cause| cause.to_string())
    }
}

/// Runs an async method of the federate, in a future that owns the method's arguments.
macro_rules! run {
    ($this:ident, $py:expr, $federate:ident => $future:expr) => {
        run!($this, $py, $federate => $future, |py, result| result.to_py(py))
    };
    ($this:ident, $py:expr, $federate:ident => $future:expr, $to_py:expr) => {{
        let $federate = Arc::clone(&$this.federate);
        $this.mode.run($py, async move { $future.await }, $to_py)
    }};
}

#[inline]
fn stamp(method: &str, time: &Any<'_>, tag: &Any<'_>) -> PyResult<Stamp> {
    Ok(Stamp { time: from_py(time, method, "time")?, tag: from_py(tag, method, "tag")? })
}

#[inline]
fn object_of(method: &str, given: &Any<'_>) -> PyResult<wshla_federate::Object> {
    let type_error =
        |_| in_argument(given.py(), expected("an Object, from register() or objects", given), method, "object");
    Ok(given.cast::<Object>().map_err(type_error)?.get().0.clone())
}

fn objects_of(method: &str, given: &Any<'_>) -> PyResult<Vec<wshla_federate::Object>> {
    let type_error = |found: &Any<'_>| {
        in_argument(given.py(), expected("Objects, from register() or objects.values()", found), method, "objects")
    };
    let mut objects = Vec::with_capacity(given.len().unwrap_or(0));
    for item in given.try_iter().map_err(|_| type_error(given))? {
        let item = item?;
        objects.push(item.cast::<Object>().map_err(|_| type_error(&item))?.get().0.clone());
    }
    Ok(objects)
}

#[pymethods]
impl JoinedFederate {
    #[staticmethod]
    #[pyo3(signature = (
        is_async, federation, url, *, name=None, federate_type=None, modules=None, step=None, lookahead=None,
        time_implementation="", follow_fom=true, saves=None, **options
    ))]
    #[allow(clippy::too_many_arguments)]
    fn join<'py>(
        py: Python<'py>,
        is_async: bool,
        federation: &Any<'py>,
        url: Option<String>,
        name: Option<String>,
        federate_type: Option<String>,
        modules: Option<Any<'py>>,
        step: Option<Any<'py>>,
        lookahead: Option<Any<'py>>,
        time_implementation: &str,
        follow_fom: bool,
        saves: Option<PathBuf>,
        options: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let mut join = join_settings(federation, url)?.follow_fom(follow_fom);
        set_options(&mut join.options, "join", options)?;
        join.name = name.or(join.name);
        join.federate_type = federate_type.unwrap_or(join.federate_type);
        join.modules = modules.map(|modules| from_py(&modules, "join", "modules")).transpose()?.unwrap_or_default();
        join.step = step.map(|step| from_py(&step, "join", "step")).transpose()?;
        join.lookahead = lookahead.map(|lookahead| from_py(&lookahead, "join", "lookahead")).transpose()?;
        join.time_type = TimeType::named(time_implementation).map_err(|error| raise(py, error))?;
        let (mode, state) = (Mode::new(is_async), PyDict::new(py).unbind());
        if let Some(folder) = saves {
            join = join.saves(folder).state(Arc::new(Pickled(state.clone_ref(py))));
        }
        mode.run(py, join.connect_with(mode), move |py, federate| {
            Self { federate: Arc::new(federate), mode, state }.into_bound_py_any(py)
        })
    }

    fn object(&self, name: &str) -> Option<Object> {
        self.federate.object(name).map(Object)
    }

    fn object_class<'py>(&self, py: Python<'py>, name: String) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.object_class(&name), |py, class| ObjectClass(class).into_bound_py_any(py))
    }

    fn interaction_class<'py>(&self, py: Python<'py>, name: String) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.interaction_class(&name),
            |py, class| InteractionClass(class).into_bound_py_any(py))
    }

    fn subscribe_objects<'py>(
        &self,
        class_name: String,
        attributes: &Any<'py>,
        region: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        let (py, names) = (region.py(), from_py::<Vec<String>>(attributes, "subscribe_objects", "attributes")?);
        match Ranges::optional("subscribe_objects", region)? {
            None => run!(self, py, federate => federate.subscribe_objects(&class_name, &names)),
            Some(bounds) => {
                run!(self, py, federate => federate.subscribe_objects_in(&class_name, &names, &bounds.region()))
            }
        }
    }

    fn publish_objects<'py>(&self, class_name: String, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let names: Vec<String> = from_py(attributes, "publish_objects", "attributes")?;
        run!(self, attributes.py(), federate => federate.publish_objects(&class_name, &names))
    }

    fn subscribe_interactions<'py>(&self, class_name: String, region: &Any<'py>) -> PyResult<Any<'py>> {
        let py = region.py();
        match Ranges::optional("subscribe_interactions", region)? {
            None => run!(self, py, federate => federate.subscribe_interactions(&class_name)),
            Some(bounds) => {
                run!(self, py, federate => federate.subscribe_interactions_in(&class_name, &bounds.region()))
            }
        }
    }

    fn register<'py>(&self, class_name: String, name: Option<String>, region: &Any<'py>) -> PyResult<Any<'py>> {
        let bounds = Ranges::optional("register", region)?;
        run!(self, region.py(),
            federate => federate.register(&class_name, name.as_deref(), bounds.as_ref().map(Ranges::region).as_deref()),
            |py, object| Object(object).into_bound_py_any(py))
    }

    fn register_all<'py>(&self, class_name: String, names: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, names) = (names.py(), from_py::<Vec<String>>(names, "register_all", "names")?);
        run!(self, py, federate => federate.register_all(&class_name, &names),
            |py, objects| Vec::from_iter(objects.into_iter().map(Object)).into_bound_py_any(py))
    }

    fn place<'py>(&self, object: &Any<'py>, region: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, bounds) = (object_of("place", object)?, Ranges::new("place", region)?);
        run!(self, region.py(), federate => federate.place(&object, &bounds.region()))
    }

    fn acquire<'py>(&self, object: &Any<'py>, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, names) =
            (object_of("acquire", object)?, from_py::<Vec<String>>(attributes, "acquire", "attributes")?);
        run!(self, attributes.py(), federate => federate.acquire(&object, &names))
    }

    fn release<'py>(&self, object: &Any<'py>, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, names) =
            (object_of("release", object)?, from_py::<Vec<String>>(attributes, "release", "attributes")?);
        run!(self, attributes.py(), federate => federate.release(&object, &names))
    }

    fn owned<'py>(&self, object: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, object) = (object.py(), object_of("owned", object)?);
        run!(self, py, federate => federate.owned(&object))
    }

    fn save<'py>(&self, py: Python<'py>, label: String) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.save(&label))
    }

    fn restore<'py>(&self, py: Python<'py>, label: String, federates: usize) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.restore(&label, federates))
    }

    fn update<'py>(&self, object: &Any<'py>, values: &Any<'py>, time: &Any<'py>, tag: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, values, stamp) = (object_of("update", object)?, Typed::new(values)?, stamp("update", time, tag)?);
        run!(self, time.py(), federate => federate.update(&object, &values.record(), stamp))
    }

    fn update_all<'py>(
        &self,
        objects: &Any<'py>,
        values: &Any<'py>,
        time: &Any<'py>,
        tag: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        let (objects, stamp) = (objects_of("update_all", objects)?, stamp("update_all", time, tag)?);
        let values = Columns::new(values, &objects)?;
        run!(self, time.py(), federate => federate.update_all(&objects, values.rows(), stamp))
    }

    fn get_all<'py>(&self, objects: &Any<'py>, name: &str, default: Option<Any<'py>>) -> PyResult<Any<'py>> {
        numpy::column(objects.py(), &self.federate.fom(), &objects_of("get_all", objects)?, name, default)
    }

    fn delete<'py>(&self, object: &Any<'py>, time: &Any<'py>, tag: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, stamp) = (object_of("delete", object)?, stamp("delete", time, tag)?);
        run!(self, time.py(), federate => federate.delete(&object, stamp))
    }

    fn send<'py>(
        &self,
        class_name: String,
        values: &Any<'py>,
        region: &Any<'py>,
        time: &Any<'py>,
        tag: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        let (py, values, stamp) = (time.py(), Typed::new(values)?, stamp("send", time, tag)?);
        match Ranges::optional("send", region)? {
            None => run!(self, py, federate => federate.send(&class_name, &values.record(), stamp)),
            Some(bounds) => {
                run!(self, py, federate => federate.send_in(&class_name, &values.record(), &bounds.region(), stamp))
            }
        }
    }

    fn next_event<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Any<'py>> {
        let timeout = wait::timeout(timeout)?;
        run!(self, py, federate => federate.next_event(timeout),
            |py, event| event.map_or_else(|| ().to_py(py), |event| event_to_py(py, event)))
    }

    fn advance<'py>(&self, time: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, time) = (time.py(), from_py(time, "advance", "time")?);
        run!(self, py, federate => federate.advance(time), step_to_py)
    }

    fn advance_to_next<'py>(&self, limit: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, limit) = (limit.py(), from_py(limit, "advance_to_next", "limit")?);
        run!(self, py, federate => federate.advance_to_next(limit), step_to_py)
    }

    fn step<'py>(&self, is_first: bool, until: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, until) = (until.py(), from_py::<Option<LogicalTime>>(until, "steps", "until")?);
        run!(self, py, federate => federate.step(is_first, until),
            |py, step| step.map_or_else(|| ().to_py(py), |step| step_to_py(py, step)))
    }

    fn synchronize<'py>(&self, py: Python<'py>, label: String, federates: usize) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.synchronize(&label, federates))
    }

    fn close<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        run!(self, py, federate => federate.close())
    }

    /// Blocks, in either kind of session.
    fn close_now(&self, py: Python<'_>) -> PyResult<()> {
        self.federate.rti().limit_resume_window(wshla_client::Options::EXIT_RESUME_WINDOW);
        wait::block(py, self.federate.waiting(Mode::Blocking).close())
    }
}
