//! Defines the panic handler that std would, so the build fails if the core or any dependency links std.

#![no_std]

pub use setjoin;

#[cfg(feature = "bare")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
