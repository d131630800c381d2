// Package dropin has only tests. They show that a provider without checks
// behaves as it does on the SDK, and that checks work beside code that stays on
// the SDK or on the Plugin Framework.
package dropin
