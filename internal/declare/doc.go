// Package declare holds what the public packages share and do not export: it turns an author's rules,
// derived attributes and settings into the engine's types, and carries the checks in Framework schemas.
//
// The public packages declare and document their structs themselves, and import this one. So each struct
// here is an alias that lists the same fields, and the compiler keeps the two alike. The type
// parameters stand for the public types that those fields mention.
package declare
