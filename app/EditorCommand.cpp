#include "app/Commands.h"
namespace limn { int runEditor(int&, char**) { return WrongCall; } }
