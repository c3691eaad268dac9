# Settings that delete data, beyond what the conventions know. See docs/risk-rules.md.
version: 1
lists:
  a_month: 1 2 3 4 5 6 7 8 9 1? 2? 30

rules:
  - {id: log-retention, compare: number, kind: data_loss protection, says: keeps logs for less long, ratio: "0.75", endless: "0", unset: "0",
     types: aws_cloudwatch_log_group awscc_logs_log_group, attributes: retention_in_days}
  - id: endless-retention
    compare: number
    kind: data_loss protection
    says: keeps data for less long
    types: >-
      aws_cloudwatch_event_archive awscc_events_archive azurerm_*_{auditing_policy,security_alert_policy,flow_log}
    attributes: /retention_{days,in_days} retention_policy.days
    ratio: "0.75"
    endless: "0"
    unset: "0"
  - id: expiry
    compare: number
    kind: data_loss
    says: deletes data sooner
    ratio: "0.75"
    endless: "0"
    unset: "0"
    attributes: >-
      rule.expiration.days rules.expiration_in_days default_{table,partition}_expiration_ms
      delete_after_days_since_modification_greater_than time_partitioning.expiration_ms /expiration_time
      delete_after_days_since_{creation,last_access_time}_greater_than expiration_policy.ttl
      noncurrent_version_expiration.noncurrent_days noncurrent_version_expiration_in_days
      delete_after_days_since_creation max_age.{duration,days} condition.older_than
  - id: secret-expires
    compare: number
    kind: data_loss
    says: deletes it sooner
    types: google_secret_manager_{,regional_}secret
    attributes: /ttl
    ratio: "0.75"
    endless: "0"
    unset: "0"
  - id: items-expire
    compare: number
    kind: data_loss
    says: deletes data sooner
    types: azurerm_cosmosdb_* aws_keyspaces_table awscc_cassandra_table
    attributes: /default_ttl{,_seconds} /default_time_to_live
    ratio: "0.75"
    endless: "0 -1"
    unset: "0"
  - id: expiry-on
    compare: hazard
    kind: data_loss
    says: starts to delete items that expire
    types: aws{,cc}_dynamodb_*table
    attributes: ttl.enabled time_to_live_specification.enabled
  - id: replica-dropped
    compare: loses
    kind: data_loss protection
    says: deletes its copy in a region
    types: "*_dynamodb_*table azurerm_{cosmosdb_account,container_registry} *_secretsmanager_secret"
    attributes: /replica /replicas /replica_regions /geo_location /georeplications
    by: region_name region location
  - id: family-dropped
    compare: loses
    kind: data_loss
    severity: high
    says: deletes the data in it
    types: google_big{table,query}_table aws_keyspaces_table
    attributes: /column_family /schema schema_definition.column
    by: family name
  - id: cleanup-starts
    compare: guard
    kind: data_loss
    says: starts to delete what its policies match
    attributes: cleanup_policy_dry_run
  - id: fewer-images
    compare: number
    kind: data_loss
    says: deletes data sooner
    attributes: most_recent_versions.keep_count selection.count_number max_version.number
    unless: {tag_status: untagged}
    ratio: "0.25"
  - id: sync-deletes
    compare: hazard
    kind: data_loss
    says: deletes objects as it copies
    attributes: delete_objects_{from_source_after_transfer,unique_in_sink}
  - id: write-truncates
    compare: levels
    kind: data_loss
    says: deletes or overwrites what is at the destination
    attributes: preserve_deleted_files write_disposition
    levels: [PRESERVE WRITE_APPEND WRITE_EMPTY, REMOVE WRITE_TRUNCATE]
  - {id: lifecycle-expiry, compare: number, kind: data_loss, says: deletes data sooner, ratio: "0.75", endless: "0", unset: "0",
     types: google_storage_bucket, attributes: lifecycle_rule.condition.age, when: {/lifecycle_rule.action.type: Delete}}
  - id: expiry-starts
    compare: gains
    kind: data_loss
    new: true
    says: deletes every object within a month
    types: aws_s3_bucket_lifecycle_configuration
    attributes: /rule.expiration
    when: {/bucket: "?*", expiration.days: $a_month, status: Enabled}
    unless: {filter.prefix: "?*", prefix: "?*", filter.tag: block, filter.and: block}
  - id: deletion-starts
    compare: gains
    kind: data_loss
    new: true
    says: deletes every object within a month
    types: google_storage_bucket
    attributes: /lifecycle_rule.action
    when: {action.type: Delete, condition.age: $a_month}
    when_before: {/id: "?*"}
    unless: {condition.matches_prefix: "?*", condition.matches_suffix: "?*", condition.with_state: ARCHIVED}
