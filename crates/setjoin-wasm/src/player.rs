//! One party of any protocol, talking to the others over `MessagePort`s.

use js_sys::{Array, Uint8Array};
use setjoin::wire::{Message, Party, PartyId};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::MessagePort;

/// A party whose output becomes a JavaScript value.
#[wasm_bindgen]
pub struct Player {
    party: Box<dyn Driven>,
}

impl Player {
    /// `finish` converts the party's output, or gives the error to throw.
    pub fn new<T: 'static>(party: Party<T>, finish: fn(T) -> Result<JsValue, JsValue>) -> Self {
        Self { party: Box::new((party, finish)) }
    }
}

#[wasm_bindgen]
impl Player {
    /// Hands over what arrived on another party's port.
    pub fn deliver(&mut self, from: u8, round: u32, bytes: Vec<u8>) {
        self.party.deliver(from, round, bytes);
    }

    /// Runs until the party waits. Posts `[round, bytes]` to `ports[to]` for each message, and returns
    /// the meter's records.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(MessagePort | undefined)[]")] ports: &Array,
    ) -> Result<Vec<Ts<Message>>, JsValue> {
        let mut records = Vec::new();
        for message in self.party.step() {
            let port: MessagePort = ports.get(message.to.into()).unchecked_into();
            port.post_message(&Array::of2(&message.round.into(), &Uint8Array::from(&message.bytes[..])))?;
            records.push(message.into_ts().map_err(JsError::from)?);
        }
        Ok(records)
    }

    /// The party's output once it has ended, and `undefined` until then.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn output(&mut self) -> Result<JsValue, JsValue> {
        self.party.output()
    }
}

trait Driven {
    fn deliver(&mut self, from: PartyId, round: u32, bytes: Vec<u8>);
    fn step(&mut self) -> Vec<Message>;
    fn output(&mut self) -> Result<JsValue, JsValue>;
}

impl<T> Driven for (Party<T>, fn(T) -> Result<JsValue, JsValue>) {
    fn deliver(&mut self, from: PartyId, round: u32, bytes: Vec<u8>) {
        self.0.deliver(from, round, bytes);
    }

    fn step(&mut self) -> Vec<Message> {
        self.0.step()
    }

    fn output(&mut self) -> Result<JsValue, JsValue> {
        self.0.output().map_or(Ok(JsValue::UNDEFINED), self.1)
    }
}
