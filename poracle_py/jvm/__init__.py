"""The JVMs: a toolchain that compiles and tests (py4j), and the bridge that runs harnesses (JPype)."""
