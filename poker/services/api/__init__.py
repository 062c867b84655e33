"""The API's tokens, and what it and the webhooks say of each subject.

Each `Struct` here is a promise: docs/reference/api.md says how one may change.
"""
