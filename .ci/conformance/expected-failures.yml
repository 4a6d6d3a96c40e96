# docs/sign-in.md gives the reason for each.
client:
  - auth/2025-03-26-oauth-metadata-backcompat
  - auth/2025-03-26-oauth-endpoint-fallback
  - auth/client-credentials-jwt
  - auth/cross-app-access-complete-flow
