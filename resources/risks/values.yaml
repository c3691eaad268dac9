# Amounts, and the values that mean the same in every provider. They come after `conventions.yaml`, and use its lists.
# See docs/risk-rules.md.
version: 1
rules:
  - id: backup-retention
    formerly: history-hours
    compare: number
    kind: protection data_loss
    says: keeps copies for less long
    ratio: "0.75"
    endless: "-1"
    topics: >-
      {backup,backups,snapshot,snapshots,recovery_point,restore,version,delete,term,log_retention}_*{retention,retain}*
      {retained,keep}_{backups,snapshots} {backups,snapshots}_to_{keep,retain} soft_delete_{policy,retention}
      retention_{daily,weekly,monthly,yearly} {weekly,monthly,yearly,default,based}_retention immutability_period
      {deletion,recovery,pending}_window recovery_period retention_lock retain_rule backup_limit
    except_topics: unit
    attributes: >-
      lifecycle.delete_after{,_days} retention_policy.retention_period {min,max}_retention_days restore_policy.days
      backup{,_schedule}.retention* soft_delete_policy.retention_duration_seconds transaction_log_retention_days
      period_since_creation_in_days destroy_scheduled_duration max_time_travel_hours backtrack_window /retention
      default_retention.years retain_rule.interval instant_rp_retention_range_in_days
  - id: data-retention
    formerly: messages-expire
    compare: number
    kind: data_loss protection
    says: keeps data for less long
    ratio: "0.75"
    endless: "-1"
    topics: retention retain soft_delete_period message_ttl
    except_topics: unit insights orphan tombstone mb size metrics
    except_types: "*_deployment_script_*"
  - id: scaled-down
    compare: number
    kind: outage
    says: leaves little or nothing running
    ratio: "0.2"
    topics: >-
      replicas {replica,node,instance,worker}_count num_{nodes,cache_nodes,workers,instances}
      number_of_{nodes,workers,broker_nodes} target_{size,capacity}
      max{,imum}_{instances,nodes,workers,capacity,count,vcpus} processing_units desired_*
    except_topics: >-
      min minimum initial warm warmed idle surge unhealthy scaled_in read spot on_demand standby batch per rule
      scheduled schedule retry required buffer percentage version
    except_types: "*_job *_glue_*"
    attributes: /instances /max_size scaling_config.max_size capacity.{maximum,default} sku.capacity /spec.instances
  - id: any-address
    compare: gains
    kind: exposure
    new: true
    says: lets in every address
    topics: >-
      cidr cidrs ip ips address addresses range ranges source src allowlist allow_list whitelist client_list clients
      networks subnetworks
    except_topics: >-
      $outbound deny denied block_list blocked blocklist disallowed exclude* except not listen bind selector* local
      remote advertised mirror* capture flow insights test
    except_types: >-
      $firewall_types *_ip_set *_prefix_list* *_security_policy{,_rule} *_vpn_connection *_rule_group *_route
      *_route_table* *_ipam_*
    values: 0.0.0.0/{0,1} ::/0 0.0.0.0-255.255.255.255 255.255.255.255
    unless: {action: Deny* Block Drop, from_port: $web_ports, policy: Block}
  - id: anyone-named
    compare: gains
    kind: exposure access
    says: takes in everyone
    topics: clients principals tenants users groups namespaces domains repositories source_address* cidr* ips
    except_topics: $outbound deny denied not exclude* except blocked
    except_types: $firewall_types $role_types
    values: \*
    unless: {action: Deny* Block Drop}

  # By the values alone
  - id: made-public
    formerly: public-visibility
    compare: levels
    kind: exposure
    says: makes it reachable from the internet
    attributes: "*"
    except_attributes: $names
    except_topics: $outbound repository_type roots trust_model purpose zone_type forwarding_path secrets
    levels:
      - private{,_*,only,link} *_private internal{,_*} *_internal{,_only} vpc{,only,_endpoint} AllowVirtualNetworksOnly
      - public{,_*,internetonly} *_public external{,_*} internet{,-facing} community open AllowAllTraffic
  - id: stops-blocking
    formerly: waf-allows firewall-passes firewall-default-passes firewall-default-alerts
    compare: levels
    kind: exposure protection
    says: stops blocking
    attributes: "*action *actions *behavior *result *_type type policy on_unauthenticated_request"
    except_types: $filter_types
    except_attributes: "*ip_restriction.action"
    levels:
      - deny{,_all,(*,Reset*,Silent} block drop reject authenticate aws:{drop*,forward_to_sfe}
      - allow{,_all} AlwaysAllow pass aws:pass
  - id: enforcement-off
    formerly: waf-detects-only client-certificate-optional weaker-lock
    compare: levels
    kind: protection exposure
    says: stops enforcing it
    attributes: "*"
    except_attributes: $names bare_metal burstable_performance local_storage autotrack
    levels:
      - >-
        enforc* *_enforce prevention require{,d,_*} *_required mandatory* strict strictest defensive restricted
        locked immutable* compliance deny REJECT_INVALID DropUnencrypted verify{,-*} on active block drop
        aws:drop* secure_always fail_closed
      - >-
        detect{,ion} audit alert warn evaluate monitor learning dry{,_,-}run* optional* *_optional opportunistic* accept
        preferred permissive unlocked mutable* baseline governance validation DoNotEnforce unenforced count log
        aws:alert* fail_open
      - privileged unrestricted always_allow allow_invalid* AllowUnencrypted ignore
    unless_before: {/enabled: "false"}
  - id: enforcement-dropped
    compare: levels
    kind: protection exposure
    says: stops enforcing it
    attributes: "*"
    except_attributes: $names
    levels:
      - enforc* *_enforce prevention require{,d,_*} mandatory* strict locked unlocked deny alert detection audit evaluate
      - off disabled none
  - id: plain-protocol
    formerly: plain-listener plain-protocol-added
    compare: levels
    kind: protection
    says: accepts traffic that is not encrypted
    attributes: "*"
    except_attributes: $names
    except_topics: $probes homepage
    levels:
      - >-
        https{,-only,only,://*} redirect-to-https tls ssl wss sftp ftps{,only} encrypted{,_only} trusted_client_*
        sasl_ssl ssl-encryption secure_always ldaps://*
      - >-
        http{,-only,only,://*} allow-all match-viewer MatchRequest ws ftp AllAllowed *plaintext allow_unencrypted*
        secure_never ldap://*
  - id: old-tls
    formerly: old-protocol-added
    compare: levels
    kind: protection
    says: accepts an older version of TLS
    topics: tls ssl security_policy min{,imum}_protocol_version
    except_topics: disabled
    levels:
      - "*TLS13-1-{2,3}* *TLS-1-{2,3}* *FS-1-2* 1.{2,3} {,*_}TLS{1,_1,v1}{_,.,}{2,3}* AppGwSslPolicy2{022*,0170401S}"
      - "*TLS13-1-1* *-1-1-* 1.1 {,*_}TLS{1,_1,v1}{_,.,}1* AppGwSslPolicy20170401"
      - >-
        *-1-0-* ELBSecurityPolicy-{2015,2016,FS-2018}* 1.0 {,*_}TLS{1,_1,v1}{_,.,}0* TLSv1{,_2016} SSLv3
        AppGwSslPolicy2015* Disabled None TransferSecurityPolicy-2018*
  - id: weak-algorithm
    compare: levels
    kind: protection
    says: accepts a weak algorithm
    topics: encryption integrity algorithm algorithms cipher* ike ipsec hash digest
    levels: ["aes* gcmaes* sha{2,3,5,-2,-3,-5}* *withsha{2,3,5}* ikev2", "des des3 3des rc4 md5 sha1 sha-1 ikev1"]
  - id: key-for-identity
    compare: levels
    kind: access protection
    says: takes a shared key in place of an identity
    topics: auth authentication authorization
    levels:
      - AWS_IAM iam AMAZON_COGNITO_USER_POOLS OPENID_CONNECT AWS_LAMBDA msi *{Managed,Assigned}Identity AzureActiveDirectory aad
      - API_KEY ConnectionString StorageKeys accesskey KeyBased secret
  - id: deletion-policy
    compare: levels
    kind: protection data_loss
    says: lets its data be deleted
    attributes: "*"
    except_attributes: $names
    except_topics: eviction scale_down interruption permissions
    levels:
      - prevent{,-*}
      - never abandon retain keep preserve compact snapshot stop SAFE_DELETE
      - delete{,_from_*} force_delete terminate on_*_deletion
  - id: single-copy
    compare: levels
    kind: protection outage
    says: removes its standby
    attributes: "*"
    except_attributes: $names
    levels:
      - "*multi{,_,-}az* replication replicaset ha *_ha high*availab* *active_standby*"
      - "single{,_,-}{az,instance,node}* standalone"
  - id: higher-role
    compare: levels
    kind: access
    says: grants more
    topics: role roles permission permissions access_{level,mode,type} designation privilege* elevation_level
    except_topics: volume persistent_volume_claim spec
    except_types: $role_types
    except_attributes: "*_arn *_arns"
    levels:
      - read read{,_,-}only *reader *viewer view member user guest monitor select NonAdmin
      - write *writer read{,_,-,_and_}write edit *editor *contributor manager
      - "{,*_}admin *Admin *administrator *owner full_control all all_privileges superuser"
  - id: stopped
    formerly: instance-stopped
    compare: levels
    kind: outage
    says: stops it
    topics: desired serving activation_policy {pool,power,instance}_state job_status
    attributes: /state /status
    levels:
      - always running{,_*} active serving available ready started
      - never terminated stopped {,*_}paused suspended hibernated user_disabled
  - id: switched-off
    formerly: identity-disabled service-off link-off
    compare: guard
    kind: outage
    says: switches it off
    unset: "true"
    attributes: >-
      /{enabled,is_enabled,enable,state,status,profile_status,desired_state,desired_status} sending_enabled
      /{activated,active,is_active} inbound_calls{,_enabled}
    except_types: $idle_types
  - id: suspended
    formerly: blackhole
    compare: hazard
    kind: outage
    says: switches it off
    attributes: >-
      /{disabled,paused,blackhole} /spec.suspend gateway_disabled enable_maintenance_mode dynamic_scaling_out_suspended
    except_types: $idle_types $firewall_types
