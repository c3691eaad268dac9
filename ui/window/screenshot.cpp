#include "ui/window/screenshot.h"

#include "core/system/safe_write.h"

#include <QApplication>
#include <QWidget>

#include <png.h>

namespace tfloupe {

Result<void> saveScreenshot(QWidget& window, const std::string& path) {
    // Each level of nested layouts takes a round to settle.
    for (int round = 0; round < 4; ++round)
        QApplication::sendPostedEvents();
    const QImage picture = window.grab().toImage().convertToFormat(QImage::Format_RGB888);
    // Qt's writer tries every filter on every row, which takes as long as drawing the window and saves nothing here.
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width()),
                    .height = static_cast<png_uint_32>(picture.height()),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.constBits(),
                                   static_cast<png_int_32>(picture.bytesPerLine()), nullptr))
        return failure(Error{image.message});
    bytes.resize(size);
    return writeFile(path, bytes);
}

} // namespace tfloupe
