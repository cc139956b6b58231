name: stub_chat
version: 0.0.0
description: A chat platform for tests, carried over a loopback socket.
