// A mesh loader: hand-written number parsing, floats and standard containers.
#define TINYOBJLOADER_IMPLEMENTATION
#include <cstdio>
#include <cstdlib>
#include <tiny_obj_loader.h>

int main(int argc, char **argv) {
  int scale = argc > 1 ? atoi(argv[1]) : 1;
  std::string text = "mtllib m\no grid\nusemtl red\n";
  const int side = 80 * scale;
  for (int i = 0; i < side * side; i++)
    text += "v " + std::to_string(i % side * 0.25) + " " + std::to_string(i / side) + " -1.5e-1\n";
  for (int i = 1; i + side + 2 < side * side; i++)
    text += "f " + std::to_string(i) + " " + std::to_string(i + 1) + " " +
            std::to_string(i + side + 2) + " " + std::to_string(i + side + 1) + " " +
            std::to_string(i + side) + "\n";
  tinyobj::ObjReader reader;
  bool read = reader.ParseFromString(text, "newmtl red\nKd 1 0.25 0\n");
  double sum = 0;
  for (const auto &index : reader.GetShapes().at(0).mesh.indices)
    sum += reader.GetAttrib().vertices[3 * index.vertex_index];
  std::printf("%d %zu %.3f %.2f\n", read, reader.GetShapes()[0].mesh.indices.size(), sum,
              reader.GetMaterials().at(0).diffuse[1]);
}
