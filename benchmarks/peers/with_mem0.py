"""Mem0 as it comes: embedded Qdrant and an SQLite history, on disk. With `infer=False` it calls no model."""

from pathlib import Path
from tempfile import mkdtemp

from mem0 import Memory

from benchmarks.peers.race import HITS, embedding_of, race_as_peer, sentence_of

DIMENSIONS = 384


class Embedder:
    def embed(self, text, memory_action=None):
        return embedding_of(text, DIMENSIONS)


class Mem0:
    batch_size = 1000

    def __init__(self):
        folder = Path(mkdtemp())
        store = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": DIMENSIONS}
        self.memory = Memory.from_config(
            {"vector_store": {"provider": "qdrant", "config": store}, "history_db_path": str(folder / "history.db")}
        )
        self.memory.embedding_model = Embedder()

    def write(self, observation):
        self.write_batch([observation])

    def write_batch(self, observations):
        messages = [{"role": "user", "content": sentence_of(observation)} for observation in observations]
        assert len(self.memory.add(messages, user_id="bench", infer=False)["results"]) == len(messages)

    def settle(self):
        """It has no background work."""

    def search(self, query):
        return self.memory.search(query, filters={"user_id": "bench"}, top_k=HITS)["results"]


if __name__ == "__main__":
    race_as_peer(Mem0)
