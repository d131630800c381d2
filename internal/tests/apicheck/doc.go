// Package apicheck holds only tests, which guard what the public packages export.
//
// api.txt, at the module's root, records every exported name, field and method
// with its type. A line that goes or changes breaks users. To record additions:
//
//	go test ./internal/tests/apicheck -update
//
// Each Example must compile in another module, with nothing but the file that it is in.
package apicheck
