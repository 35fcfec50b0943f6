# Build the Dockerfile, put its name in `image`, and create the tokens first:
#   kubectl create secret generic aurasim --from-file=tokens
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: aurasim
spec:
  replicas: 2
  template:
    spec:
      ports:
        # The default protocol is UDP.
        - { name: default, portPolicy: Dynamic, containerPort: 7450, protocol: TCP }
        - { name: http, portPolicy: Dynamic, containerPort: 7451, protocol: TCP }
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 15
          containers:
            - name: aurasim
              image: aurasim:0.1.0
              args: [serve, --agones, --log-json, --listen, "0.0.0.0:7450", --http, "0.0.0.0:7451"]
              env:
                - name: AURASIM_TOKENS
                  valueFrom:
                    secretKeyRef: { name: aurasim, key: tokens }
              resources:
                requests: { cpu: "1", memory: 1Gi }
                limits: { memory: 2Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
