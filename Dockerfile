FROM python:3.13-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home arena \
    && install -d -o arena -m 700 /data

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

USER arena
WORKDIR /home/arena
ENV ARENA_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["arena", "serve", "--host", "0.0.0.0"]
