//! A federate of the thin layer.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wshla_client::{LogicalTime, TimeType};
use wshla_federate::{Model, Stamp};

use crate::Any;
use crate::arguments::{Argument, take};
use crate::errors::{expected, raise, within};
use crate::events::{InteractionClass, Object, ObjectClass, show_event, show_step};
use crate::regions::Ranges;
use crate::registry::join_of;
use crate::session::{Session, nothing, options};
use crate::typed::Typed;
use crate::wait::{self, Mode};

#[pyclass(frozen, module = "wshla._native")]
pub struct Member {
    member: Arc<wshla_federate::JoinedFederate<Mode>>,
    mode: Mode,
    #[pyo3(get)]
    state: Py<PyDict>,
}

/// The program's own state, which is restored in place.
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

/// Runs one of the member's methods, whose arguments it takes over.
macro_rules! run {
    ($this:ident, $py:expr, $member:ident => $future:expr, $show:expr) => {{
        let $member = Arc::clone(&$this.member);
        $this.mode.run($py, async move { $future.await }, $show)
    }};
}

#[inline]
fn stamp(method: &str, time: &Any<'_>, tag: &Any<'_>) -> PyResult<Stamp> {
    Ok(Stamp { time: take(time, method, "time")?, tag: take(tag, method, "tag")? })
}

#[inline]
fn object_of(method: &str, given: &Any<'_>) -> PyResult<wshla_federate::Object> {
    let wrong = |_| within(given.py(), expected("an Object, from register() or objects", given), method, "object");
    Ok(given.cast::<Object>().map_err(wrong)?.get().0.clone())
}

#[pymethods]
impl Member {
    #[staticmethod]
    #[pyo3(signature = (
        is_async, federation, url, *, name=None, federate_type=None, modules=None, step=None, lookahead=None,
        time_implementation="", follow_fom=true, saves=None, token=None, ca=None, proxy=None, resume_window=None,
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
        token: Option<String>,
        ca: Option<PathBuf>,
        proxy: Option<String>,
        resume_window: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let mut join = join_of(federation, url)?.follow_fom(follow_fom);
        (join.options, join.name) = (options(join.options, token, ca, proxy, resume_window)?, name.or(join.name));
        join.federate_type = federate_type.unwrap_or(join.federate_type);
        join.modules = modules.map(|modules| take(&modules, "join", "modules")).transpose()?.unwrap_or_default();
        join.step = step.map(|step| take(&step, "join", "step")).transpose()?;
        join.lookahead = lookahead.map(|lookahead| take(&lookahead, "join", "lookahead")).transpose()?;
        join.time_type = TimeType::named(time_implementation).map_err(|error| raise(py, error))?;
        let (mode, state) = (Mode::new(is_async), PyDict::new(py).unbind());
        if let Some(folder) = saves {
            join = join.saves(folder).state(Arc::new(Pickled(state.clone_ref(py))));
        }
        mode.run(py, join.connect_with(mode), move |py, member| {
            Self { member: Arc::new(member), mode, state }.into_bound_py_any(py)
        })
    }

    fn session(&self) -> Session {
        Session { rti: self.member.rti().clone(), mode: self.mode }
    }

    fn name(&self) -> String {
        self.member.name()
    }

    fn handle<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.member.handle().show(py)
    }

    fn time<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.member.time().show(py)
    }

    fn is_closed(&self) -> bool {
        self.member.is_closed()
    }

    fn object(&self, name: &str) -> Option<Object> {
        self.member.object(name).map(Object)
    }

    fn objects(&self) -> Vec<Object> {
        self.member.objects().into_iter().map(Object).collect()
    }

    fn object_count(&self) -> usize {
        self.member.object_count()
    }

    fn object_class<'py>(&self, py: Python<'py>, name: String) -> PyResult<Any<'py>> {
        run!(self, py, member => member.object_class(&name), |py, class| ObjectClass(class).into_bound_py_any(py))
    }

    fn interaction_class<'py>(&self, py: Python<'py>, name: String) -> PyResult<Any<'py>> {
        run!(self, py, member => member.interaction_class(&name), |py, class| InteractionClass(class).into_bound_py_any(py))
    }

    fn subscribe_objects<'py>(
        &self,
        class_name: String,
        attributes: &Any<'py>,
        region: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        let (py, names) = (region.py(), take::<Vec<String>>(attributes, "subscribe_objects", "attributes")?);
        match Ranges::optional("subscribe_objects", region)? {
            None => run!(self, py, member => member.subscribe_objects(&class_name, &names), nothing),
            Some(at) => {
                run!(self, py, member => member.subscribe_objects_in(&class_name, &names, &at.region()), nothing)
            }
        }
    }

    fn publish_objects<'py>(&self, class_name: String, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let names: Vec<String> = take(attributes, "publish_objects", "attributes")?;
        run!(self, attributes.py(), member => member.publish_objects(&class_name, &names), nothing)
    }

    fn subscribe_interactions<'py>(&self, class_name: String, region: &Any<'py>) -> PyResult<Any<'py>> {
        let py = region.py();
        match Ranges::optional("subscribe_interactions", region)? {
            None => run!(self, py, member => member.subscribe_interactions(&class_name), nothing),
            Some(at) => run!(self, py, member => member.subscribe_interactions_in(&class_name, &at.region()), nothing),
        }
    }

    fn register<'py>(&self, class_name: String, name: Option<String>, region: &Any<'py>) -> PyResult<Any<'py>> {
        let at = Ranges::optional("register", region)?;
        run!(self, region.py(),
            member => member.register(&class_name, name.as_deref(), at.as_ref().map(Ranges::region).as_deref()),
            |py, object| Object(object).into_bound_py_any(py))
    }

    fn place<'py>(&self, object: &Any<'py>, region: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, at) = (object_of("place", object)?, Ranges::new("place", region)?);
        run!(self, region.py(), member => member.place(&object, &at.region()), nothing)
    }

    fn acquire<'py>(&self, object: &Any<'py>, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, names) =
            (object_of("acquire", object)?, take::<Vec<String>>(attributes, "acquire", "attributes")?);
        run!(self, attributes.py(), member => member.acquire(&object, &names), nothing)
    }

    fn release<'py>(&self, object: &Any<'py>, attributes: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, names) =
            (object_of("release", object)?, take::<Vec<String>>(attributes, "release", "attributes")?);
        run!(self, attributes.py(), member => member.release(&object, &names), nothing)
    }

    fn owned<'py>(&self, object: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, object) = (object.py(), object_of("owned", object)?);
        run!(self, py, member => member.owned(&object), |py, names| names.into_bound_py_any(py))
    }

    fn save<'py>(&self, py: Python<'py>, label: String) -> PyResult<Any<'py>> {
        run!(self, py, member => member.save(&label), nothing)
    }

    fn restore<'py>(&self, py: Python<'py>, label: String, federates: usize) -> PyResult<Any<'py>> {
        run!(self, py, member => member.restore(&label, federates), nothing)
    }

    fn update<'py>(&self, object: &Any<'py>, values: &Any<'py>, time: &Any<'py>, tag: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, values, stamp) = (object_of("update", object)?, Typed::new(values)?, stamp("update", time, tag)?);
        run!(self, time.py(), member => member.update(&object, &values, stamp), |py, pending| pending.show(py))
    }

    fn delete<'py>(&self, object: &Any<'py>, time: &Any<'py>, tag: &Any<'py>) -> PyResult<Any<'py>> {
        let (object, stamp) = (object_of("delete", object)?, stamp("delete", time, tag)?);
        run!(self, time.py(), member => member.delete(&object, stamp), nothing)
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
            None => run!(self, py, member => member.send(&class_name, &values, stamp), |py, pending| pending.show(py)),
            Some(at) => run!(self, py,
                member => member.send_in(&class_name, &values, &at.region(), stamp), |py, pending| pending.show(py)),
        }
    }

    fn next_event<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Any<'py>> {
        let timeout = wait::timeout(timeout)?;
        run!(self, py, member => member.next_event(timeout), |py, event| event.map_or_else(|| ().show(py), |event| show_event(py, event)))
    }

    fn advance<'py>(&self, time: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, time) = (time.py(), take(time, "advance", "time")?);
        run!(self, py, member => member.advance(time), show_step)
    }

    fn advance_to_next<'py>(&self, limit: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, limit) = (limit.py(), take(limit, "advance_to_next", "limit")?);
        run!(self, py, member => member.advance_to_next(limit), show_step)
    }

    fn step<'py>(&self, is_first: bool, until: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, until) = (until.py(), take::<Option<LogicalTime>>(until, "steps", "until")?);
        run!(self, py, member => member.step(is_first, until), |py, step| step.map_or_else(|| ().show(py), |step| show_step(py, step)))
    }

    fn synchronize<'py>(&self, py: Python<'py>, label: String, federates: usize) -> PyResult<Any<'py>> {
        run!(self, py, member => member.synchronize(&label, federates), nothing)
    }

    fn close<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        run!(self, py, member => member.close(), nothing)
    }

    /// Blocks, in either kind of session.
    fn close_now(&self, py: Python<'_>) -> PyResult<()> {
        wait::block(py, self.member.waiting(Mode::Blocking).close())
    }
}
