# Another Debian base needs Python 3.11 or later, its venv module, libstdc++6 and useradd.
ARG BASE=python:3.11-slim

FROM $BASE AS build
COPY . /source
RUN python3 -m venv /opt/scorekeeper \
    && /opt/scorekeeper/bin/pip install --no-cache-dir --quiet \
        --constraint /source/constraints.txt '/source[postgres]'

FROM $BASE
RUN useradd --uid 10001 scorekeeper && install -d -o scorekeeper -m 700 /data
COPY --from=build /opt/scorekeeper /opt/scorekeeper
ENV PATH=/opt/scorekeeper/bin:$PATH PORT=8500 SCOREKEEPER_DATA_DIR=/data SCOREKEEPER_HOSTED=1
USER 10001
VOLUME /data
EXPOSE 8500
HEALTHCHECK --start-period=30s CMD ["python3", "-c", "import os, urllib.request; urllib.request.urlopen('http://127.0.0.1:' + os.environ['PORT'] + '/healthz')"]
# With exec, the order to stop reaches Scorekeeper and not the shell.
CMD ["sh", "-c", "exec scorekeeper --port \"$PORT\""]
