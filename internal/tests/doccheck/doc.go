// Package doccheck holds only tests, which keep the repository's Markdown true.
//
// A go block is compiled and vetted. It holds top-level declarations with no
// package clause or imports, or, if it starts with a quoted attribute name,
// entries of a schema map. The blocks of one page form one package. Imports come
// from the standard library and the tables in imports_test.go. The type Client
// and the variable Config come from testdata/client.go, unless the page declares Client.
//
// A console block quotes consecutive lines of a golden file. A line that starts
// with "$ " is a command, and a line "..." stands for lines left out.
//
// An hcl block must parse, and a relative link must lead to a file and heading.
//
// The blocks of docs/tutorial.md are left to the package tutorial, which runs them.
package doccheck
