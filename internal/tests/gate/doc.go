// Package gate holds only tests. They run the real CLI against an API that enforces nothing: it deletes
// locked objects, and its create overwrites. So only the gate stands between a mistake and its harm.
package gate
