# Settings that protect, beyond what the conventions know. See docs/risk-rules.md.
version: 1
rules:
  - id: force-destroy
    compare: hazard
    kind: protection
    says: lets a later destroy take its data with no copy
    except_types: aws_iam_user aws_autoscaling_group aws_ecs_service *_job
    attributes: >-
      force_destroy force_delete skip_final_{snapshot,backup} delete_contents_on_destroy empty_on_delete
      delete_automated_backups force_deletion_enabled hard_delete delete_{data_in_filesystem,destination_volume}
      immediate_data_purge_on_30_days_enabled
  - id: persistence-dropped
    compare: levels
    kind: protection
    says: stops keeping copies
    attributes: backup.type protection_state
    levels: [Continuous Protected, Periodic ProtectionStopped BackupsSuspended]
  - {id: queue-encryption-off, compare: guard, kind: protection, says: turns encryption off, attributes: sqs_managed_sse_enabled,
     unless: {/kms_master_key_id: "?*"}}
  - id: encryption-dropped
    compare: levels
    kind: protection
    says: gives up its own key
    topics: encryption sse_algorithm
    levels: ["KMS* *-KMS* aws:kms* *customer*", "AES256 SSE-S3 *PlatformKey *DEFAULT_ENCRYPTION AWS_OWNED*"]
  - id: weak-ciphers
    compare: levels
    kind: protection
    says: accepts weaker ciphers
    types: google_*
    attributes: /profile tls_feature_profile
    levels: [RESTRICTED PROFILE_RESTRICTED FIPS*, MODERN PROFILE_MODERN, COMPATIBLE PROFILE_COMPATIBLE]
  - id: redirect-dropped
    compare: levels
    kind: protection
    says: accepts traffic that is not encrypted
    attributes: /default_action.type
    levels: [redirect, forward]
    when: {/protocol: HTTP}
    when_before: {redirect.protocol: HTTPS}
  - id: fewer-events
    compare: levels
    kind: protection
    says: records less
    types: aws_* awscc_*
    attributes: read_write_type /traffic_type auto_enable_organization_members
    levels: [ALL, NEW ReadOnly WriteOnly ACCEPT REJECT, NONE]
  - id: findings-hidden
    compare: levels
    kind: protection
    says: hides what it finds
    types: "*_filter"
    attributes: /action /filter_action
    levels: [NOOP NONE, ARCHIVE SUPPRESS]
  - {id: alerts-muted, compare: hazard, kind: protection, says: hides what it finds, types: "*_suppression *_mute_rule",
     attributes: /enabled}
  - id: fewer-recorded
    compare: guard
    kind: protection
    says: records less
    types: aws_{config,guardduty,securityhub,macie2,detective}_*
    attributes: recording_group.all_supported /auto_enable
  - id: audit-exemption
    compare: gains
    kind: protection
    says: stops logging what someone does
    attributes: exempted_members exclude_management_event_sources
  - id: logs-dropped
    compare: loses
    kind: protection
    says: stops logging
    attributes: >-
      enabled_cluster_log_types {enabled,enable}_cloudwatch_logs_exports enabled_log audit_log_config log_exports
      logging_config.enable_components cluster_logging.enabled_types log_delivery_configuration event_selector
      advanced_event_selector log_publishing_options enabled_types
    except_values: slow* general profiler trace upgrade
  - id: coverage-dropped
    compare: loses
    kind: protection
    says: covers less than before
    types: aws_{inspector2_enabler,backup_selection}
    attributes: /resource_types /resources /selection_tag /account_ids
  - id: users-revealed
    compare: levels
    kind: protection
    says: tells strangers which users exist
    attributes: prevent_user_existence_errors
    levels: [ENABLED, LEGACY]
  - id: waf-rules-dropped
    compare: loses
    kind: protection
    says: stops blocking
    types: >-
      aws_wafv2_web_acl aws{,cc}_networkfirewall_firewall_policy
      azurerm_{web_application,cdn_frontdoor}_firewall_policy
    attributes: /rule managed_rule{,_set} custom_rule{,s} stateful_rule_group_reference{,s}
  - id: scanning-reduced
    compare: levels
    kind: protection
    says: scans less
    attributes: scan_type scan_frequency enablement_config vulnerability_mode
    levels:
      - "ENHANCED CONTINUOUS_SCAN SCAN_ON_PUSH INHERITED VULNERABILITY_{BASIC,ENTERPRISE}"
      - BASIC MANUAL *DISABLED
  - {id: waf-counts-only, compare: emptied, kind: protection, says: stops blocking, types: aws_wafv2_web_acl,
     attributes: rule.action.block rule.override_action.none, when: {count: block}}
  - id: waf-preview
    compare: hazard
    kind: protection
    says: stops blocking
    types: google_compute_security_policy{,_rule} google_compute_region_security_policy{,_rule}
    attributes: preview
  - {id: plain-parameter, compare: levels, kind: protection, says: stores it in the clear, types: aws_ssm_parameter,
     attributes: /type, levels: [SecureString, String StringList]}
  - {id: disk-goes-with-machine, compare: hazard, kind: protection, says: lets the disk be deleted with its machine,
     attributes: "delete_on_termination boot_disk.auto_delete delete_{data_disks,os_disk}_on_termination", unset: "true"}
  - id: acls-allowed
    compare: levels
    kind: protection
    says: lets ACLs grant access again
    attributes: object_ownership
    levels: [BucketOwnerEnforced, BucketOwnerPreferred ObjectWriter]
  - id: lock-loosened
    compare: levels
    kind: protection
    says: lets it be changed
    attributes: /lock_level
    levels: [ReadOnly, CanNotDelete]
  - id: limit-dropped
    compare: loses
    kind: protection
    says: takes something out of the guardrail
    types: google_* aws_organizations_organization azurerm_*policy_set_definition
    attributes: >-
      status.{restricted_services,resources} denied_{permissions,principals} list_policy.deny.values
      values.denied_values enabled_policy_types aws_service_access_principals policy_definition_reference
  - id: exception-added
    compare: gains
    kind: protection
    says: makes an exception to the guardrail
    attributes: >-
      exception_{principals,permissions} not_scopes excluded_accounts admission_whitelist_patterns
      threat_intelligence_allowlist
  - id: everything-allowed
    compare: hazard
    kind: protection
    says: stops enforcing it
    types: google_*_policy
    attributes: allow_all allow.all
  - {id: defender-off, compare: levels, kind: protection, says: turns threat detection off,
     types: azurerm_security_center_subscription_pricing, attributes: /tier, levels: [Standard, Free]}
  - {id: policy-not-enforced, compare: guard, kind: protection, says: stops enforcing it, unset: "true",
     types: azurerm_*_policy_assignment, attributes: /enforce}
  - id: root-allowed
    compare: hazard
    kind: protection
    says: lets its users become root
    attributes: root_access{,_enabled} has_root_access user_enabled_as_local_administrator
  - id: root-unsquashed
    compare: levels
    kind: protection
    says: lets its clients act as root
    attributes: squash{,_mode}
    levels: [ROOT_SQUASH RootSquash AllSquash, NO_ROOT_SQUASH NoSquash]
  - {id: acts-as-root, compare: gains, kind: access protection, says: lets it act as root, attributes: posix_user.uid posix_profile.uid,
     values: "0"}
  - id: safeguard-removed
    compare: emptied
    kind: protection
    says: removes a safeguard
    attributes: >-
      /{rotation_period,required_pull_request_reviews,required_status_checks,deployment_branch_policy,restrictions}
      rules.{pull_request,required_status_checks,required_deployments,required_workflows} /alarm_actions
      /dead_letter_config network_profile.network_policy /mutual_tls_authentication /public_access_block_configuration
  - id: short-passwords
    compare: number
    kind: protection
    says: accepts shorter passwords
    attributes: >-
      minimum_password_length password_policy.minimum_length password_validation_policy.min_length
      password_reuse_prevention password_length
    ratio: 0.75
  - id: host-namespace
    compare: gains
    kind: protection
    severity: high
    new: true
    says: lets a container reach its host
    types: aws{,cc}_ecs_task_definition
    attributes: /pid_mode /ipc_mode
    values: host
  - id: less-redundant
    compare: levels
    kind: protection outage
    says: keeps it in fewer places
    attributes: >-
      availability_type account_replication_type high_availability.mode deployment_mode az_mode storage_mode_type
      redundancy {backup_,}storage_{account_type,redundancy}
    unset: "none"
    levels:
      - REGIONAL *GRS *GZRS ZoneRedundant *MULTI_AZ cross-az GeoRedundant Geo GeoZone
      - ZRS SameZone Zone
      - ZONAL LRS none SINGLE_INSTANCE single-az LocallyRedundant Local
  - id: replica-tier-dropped
    compare: levels
    kind: protection
    says: removes its standby
    types: google_redis_instance
    attributes: /tier
    levels: [STANDARD_HA, BASIC]
  - id: hardening-off
    compare: guard
    kind: protection
    says: turns a safeguard off
    attributes: >-
      policy_settings.enabled uniform_bucket_level_access local_{account,authentication}_disabled
      disable_password_authentication drop_invalid_header_fields block_project_ssh_keys restricted_to_workflows
      outbound_network_{access_restricted,restriction_enabled} request_body_check{,_enabled} expiration_required
      enhanced_vpc_routing managed_virtual_network_enabled management.auto_upgrade private_endpoint_network_policies
      use_managed_identity manage_master_user_password deployment_circuit_breaker.rollback
      no_system_{impersonation,mutation} validate_certificate_{chain,name} validate_ssl validate_nonce
  - id: rare-rotation
    compare: number
    kind: protection
    says: rotates it far less often
    ratio: "4"
    attributes: rotation_period{,_in_days} automatically_after_days
