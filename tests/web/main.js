// The tests that run in Firefox too.
import "./truth.test.js";
import "./questions.test.js";
