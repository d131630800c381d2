// Package lookups holds only tests, of kinds that look names up through a Resource or a DataSource. One
// provider is written for the SDK and for the Framework, and served in each way.
package lookups
